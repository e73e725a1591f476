import { createWorker } from "splogsieve/worker";
import model from "./model.json";
import config from "./splogsieve.json";

export default createWorker({ model, config });
