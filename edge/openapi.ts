import { FORMATS, MAX_BATCH_POSTS, MAX_FIELD_LENGTH } from "../shared/post.ts";
import { VARIANTS, VERDICTS } from "../shared/result.ts";

const ref = (name: string): object => ({ $ref: `#/components/schemas/${name}` });
const json = (schema: object): object => ({ "application/json": { schema } });
const list = (items: object, maxItems?: number): object => ({ type: "array", items, maxItems });
const record = (properties: Record<string, object>, required: string[] = Object.keys(properties)): object => ({
  type: "object",
  properties,
  required,
});
const text = { type: "string" };
const number = { type: "number" };
const field = (description: string, type: string[] = ["string"]): object => ({
  type: [...type, "null"],
  maxLength: MAX_FIELD_LENGTH,
  description,
});

const schemas = {
  Post: record(
    {
      id: field("Returned in the result.", ["string", "number"]),
      title: { type: ["string", "null"] },
      content: { type: "string", description: "May be empty." },
      format: {
        enum: [...FORMATS, null],
        description: "How the host renders the content. Without it, all are understood.",
      },
      url: field("The post's address."),
      blog: field("The blog's address or id.", ["string", "number"]),
      author: field("The name as typed."),
      authorId: field("An id that the host has verified.", ["string", "number"]),
      authorUrl: field("The author's site."),
      type: field("blog-post, comment or any other kind."),
      date: field("ISO 8601."),
    },
    ["content"],
  ),
  Reason: record(
    {
      code: { enum: ["word", "link", "topic", "content", "hidden", "partial", "unfamiliar"] },
      weight: { ...number, description: "In log-odds; above zero speaks for spam." },
    },
    ["code"],
  ),
  Result: record(
    {
      id: { type: ["string", "number"] },
      verdict: { enum: VERDICTS },
      probability: { ...number, minimum: 0, maximum: 1 },
      logOdds: number,
      variant: { enum: VARIANTS },
      model: text,
      partitions: { type: "object", additionalProperties: number, description: "These and bias add up to logOdds." },
      bias: number,
      reasons: list(ref("Reason")),
    },
    ["verdict", "probability", "logOdds", "variant", "model", "partitions", "bias", "reasons"],
  ),
  Problem: record({ type: text, title: text, status: { type: "integer" }, detail: text, field: text }, [
    "title",
    "status",
    "detail",
  ]),
};

const problem = (description: string): object => ({
  description,
  content: { "application/problem+json": { schema: ref("Problem") } },
});

function scoring(operationId: string, summary: string, request: object, response: object): object {
  return {
    post: {
      operationId,
      summary,
      security: [{ apiKey: [] }],
      parameters: [{ name: "variant", in: "query", schema: { enum: VARIANTS } }],
      requestBody: { required: true, content: json(request) },
      responses: {
        200: { description: summary, content: json(response) },
        400: problem("The body is not JSON, or a field is wrong."),
        401: problem("The key is missing or wrong."),
        413: problem("The body is over 2 MB, or the batch is too long."),
      },
    },
  };
}

function open(operationId: string, summary: string, response: object): object {
  return {
    get: { operationId, summary, security: [], responses: { 200: { description: summary, content: json(response) } } },
  };
}

export const openApi: object = {
  openapi: "3.1.0",
  info: { title: "splogsieve", version: "1", description: "Scores blog posts and comments for spam." },
  paths: {
    "/v1/score": scoring("score", "A verdict on one post", ref("Post"), ref("Result")),
    "/v1/score/batch": scoring(
      "scoreBatch",
      "A verdict on each post, in order",
      record({ posts: list(ref("Post"), MAX_BATCH_POSTS) }),
      record({ results: list(ref("Result")) }),
    ),
    "/health": open("health", "The ids of the models in service", record({ status: text, models: list(text) })),
    "/openapi.json": open("openApi", "This description", { type: "object" }),
  },
  components: { schemas, securitySchemes: { apiKey: { type: "http", scheme: "bearer" } } },
};
