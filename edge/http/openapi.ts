import { type ConversionConfig, toJsonSchema, toJsonSchemaDefs } from "@valibot/to-json-schema";
import type * as v from "valibot";
import { postSchema } from "../../shared/post/schema.ts";
import type { Credential } from "./auth.ts";
import type { RouteDescription } from "./route.ts";
import { JSON_TYPE } from "./route.ts";
import { queueItemSchema } from "./schemas/posts.ts";
import { problemSchema } from "./schemas/problem.ts";
import { blogResultSchema, reasonSchema, servedResultSchema } from "./schemas/result.ts";
import { storedRuleSchema } from "./schemas/rules.ts";

const NAMED = {
  Post: postSchema,
  Reason: reasonSchema,
  Result: servedResultSchema,
  BlogResult: blogResultSchema,
  QueueItem: queueItemSchema,
  Rule: storedRuleSchema,
  Problem: problemSchema,
};
const SECURITY_SCHEMES: Partial<Record<Credential, string>> = {
  SPLOGSIEVE_API_KEY: "apiKey",
  SPLOGSIEVE_ADMIN_KEY: "adminKey",
  moderator: "moderatorKey",
  owner: "oneBlogKey",
};
const PATH_PARAMETER = /:(\w+)/g;

const CONVERSION: ConversionConfig = {
  target: "draft-2020-12",
  typeMode: "input",
  // A check has no JSON Schema of its own, so one that bears on a request has metadata beside it.
  ignoreActions: ["check", "trim"],
  overrideRef: ({ referenceId }) => `#/components/schemas/${referenceId}`,
};

function jsonSchemaOf(schema: v.GenericSchema): ReturnType<typeof toJsonSchema> {
  const name = Object.entries(NAMED).find(([, named]) => named === schema)?.[0];
  if (name) return { $ref: `#/components/schemas/${name}` };
  const {
    $schema: _dialect,
    $defs: _named,
    ...converted
  } = toJsonSchema(schema, { ...CONVERSION, definitions: NAMED });
  return converted;
}

function contentOf(schemas: Record<string, v.GenericSchema>): object {
  return Object.fromEntries(Object.entries(schemas).map(([type, schema]) => [type, { schema: jsonSchemaOf(schema) }]));
}

function parametersOf({ path, query }: RouteDescription): object[] {
  const inPath = [...path.matchAll(PATH_PARAMETER)].map(([, name]) => name);
  return [
    ...inPath.map((name) => ({ name, in: "path", required: true, schema: { type: "string" } })),
    ...Object.entries((query && jsonSchemaOf(query).properties) ?? {}).map(([name, schema]) => ({
      name,
      in: "query",
      schema,
    })),
  ];
}

function operationOf(route: RouteDescription): object {
  const { operationId, summary, keys, query, request, response } = route;
  const problems = {
    ...((query || request?.[JSON_TYPE]) && { 400: "The body is not JSON, or a field is wrong." }),
    ...(keys.length > 0 && { 401: "The key is missing or wrong." }),
    ...(keys.length > 0 && { 403: "A moderator's key, or one for a single blog, cannot do this." }),
    ...(keys.includes("owner") && { 404: "The key is for one blog, which has no such post." }),
    ...(request && { 413: "The body is over 2 MB." }),
    ...route.problems,
  };
  const headers =
    route.headers &&
    Object.fromEntries(
      Object.entries(route.headers).map(([name, description]) => [name, { description, schema: { type: "string" } }]),
    );
  const problem = contentOf({ "application/problem+json": problemSchema });
  return {
    operationId,
    summary,
    security: keys.map((key) => ({ [SECURITY_SCHEMES[key] as string]: [] })),
    parameters: parametersOf(route),
    requestBody: request && { required: true, content: contentOf(request) },
    responses: {
      200: { description: summary, content: contentOf(response), headers },
      ...Object.fromEntries(
        Object.entries(problems).map(([status, description]) => [status, { description, content: problem }]),
      ),
    },
  };
}

export function describeApi(routes: RouteDescription[]): Record<string, unknown> {
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) {
    const path = route.path.replace(PATH_PARAMETER, "{$1}");
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: operationOf(route) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "splogsieve", version: "1", description: "Scores blog posts and comments for spam." },
    paths,
    components: {
      schemas: toJsonSchemaDefs(NAMED, CONVERSION),
      securitySchemes: Object.fromEntries(
        Object.values(SECURITY_SCHEMES).map((name) => [name, { type: "http", scheme: "bearer" }]),
      ),
    },
  };
}
