// The entry that wrangler.toml names. `npm start` or `splogsieve train` writes the model.

import { createWorker } from "../dist/edge.js";
import model from "../model.json";

export default createWorker({ model });
