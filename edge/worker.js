// The entry that wrangler.toml names. `npm start` or `splogsieve train` writes the model.
import model from "../model.json";
import { createWorker } from "./index.ts";

export default createWorker({ model });
