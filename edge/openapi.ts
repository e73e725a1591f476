import { FORMATS, LABELS, MAX_BATCH_POSTS, MAX_FIELD_LENGTH } from "../shared/post.ts";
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
      code: {
        enum: ["word", "link", "topic", "content", "hidden", "partial", "unfamiliar", "rule", "post", "single-post"],
      },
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
      category: { ...text, description: "The kind of spam that it is most like." },
      arm: text,
      decision: { ...text, description: "With a database: the id to give feedback on." },
      observed: { enum: VERDICTS, description: "In observe-only mode: the real verdict." },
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
      parameters: [{ name: "variant", in: "query", description: "An arm's name or variant.", schema: text }],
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

const noDatabase = problem("The database is not bound, or did not answer.");

const feedback = {
  operationId: "feedback",
  summary: "Stores a label: a site's with the API key, a moderator's with the admin key",
  security: [{ apiKey: [] }, { adminKey: [] }],
  requestBody: {
    required: true,
    content: json(record({ label: { enum: LABELS }, decision: text, post: ref("Post") }, ["label"])),
  },
  responses: {
    200: {
      description: "Stored. The label and source are those that now stand.",
      content: json(
        record(
          {
            stored: { const: true },
            label: { enum: LABELS },
            source: text,
            trainable: { type: "boolean" },
            detail: text,
          },
          ["stored", "label", "source", "trainable"],
        ),
      ),
    },
    400: problem("A field is wrong, or there is neither a decision nor a post."),
    401: problem("The key is missing or wrong."),
    503: noDatabase,
  },
};

const labels = {
  operationId: "labels",
  summary: "Training rows and erasures, paged by a Link header",
  security: [{ adminKey: [] }],
  parameters: ["limit", "unlabelledDays"].map((name) => ({ name, in: "query", schema: { type: "integer" } })),
  responses: {
    200: { description: "JSON Lines.", content: { "application/x-ndjson": { schema: text } } },
    401: problem("The key is missing or wrong."),
    503: noDatabase,
  },
};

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
    "/v1/score/blog": scoring(
      "scoreBlog",
      "A verdict on a whole blog, and on each post",
      record({ blog: text, posts: list(ref("Post"), MAX_BATCH_POSTS) }),
      {
        allOf: [ref("Result"), record({ blog: text, results: list(ref("Result")) })],
      },
    ),
    "/v1/feedback": { post: feedback },
    "/v1/labels": { get: labels },
    "/health": open("health", "The ids of the models in service", record({ status: text, models: list(text) })),
    "/openapi.json": open("openApi", "This description", { type: "object" }),
  },
  components: {
    schemas,
    securitySchemes: { apiKey: { type: "http", scheme: "bearer" }, adminKey: { type: "http", scheme: "bearer" } },
  },
};
