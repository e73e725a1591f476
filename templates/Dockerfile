# Runs this project in a container. The database is in the volume, and the keys are in splogsieve.env:
#   (umask 077; printf 'SPLOGSIEVE_API_KEY=%s\nSPLOGSIEVE_ADMIN_KEY=%s\n' $(openssl rand -hex 16) $(openssl rand -hex 16) > splogsieve.env)
#   docker build -t splogsieve .
#   docker run -d --name splogsieve --restart unless-stopped --stop-timeout 40 --env-file splogsieve.env \
#     -p 127.0.0.1:8787:8787 -v splogsieve:/app/.splogsieve splogsieve
FROM node:24
WORKDIR /app
RUN mkdir .splogsieve && chown node: . .splogsieve
USER node
COPY --chown=node package*.json *.tgz ./
RUN npm ci --omit=dev --allow-git=all
COPY --chown=node . .
VOLUME /app/.splogsieve
EXPOSE 8787
CMD ["node", "node_modules/splogsieve/dist/cli.js", "serve", "--host", "0.0.0.0"]
