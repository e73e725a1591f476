export interface Bindings {
  SPLOGSIEVE_API_KEY?: string;
}

export interface AppEnv {
  Bindings: Bindings;
}
