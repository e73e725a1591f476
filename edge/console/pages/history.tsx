import type { JSX } from "preact";
import { ActionList } from "../components/action-list.tsx";
import { Card } from "../components/controls.tsx";

export function HistoryPage(): JSX.Element {
  return (
    <Card title="Who labelled what">
      <p class="hint">
        Anyone can undo any of these, at any time. The label before it then stands again, until someone presses Redo.
      </p>
      <ActionList />
    </Card>
  );
}
