import { render } from "preact";
import { App } from "./app.tsx";
import { keepFresh } from "./state/freshness.ts";

// By the second click of a double click, another post or rule may lie under the pointer.
addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !(event.target as Element).closest("button")) return;
    event.stopPropagation();
    event.preventDefault();
  },
  { capture: true },
);

keepFresh();
render(<App />, document.body.appendChild(document.createElement("div")));
