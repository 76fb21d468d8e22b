import { workspace } from "../state/place";
import { SheetView } from "./SheetView";
import "./CheckView.css";

export function CheckView() {
  const file = workspace.value.sheet.value;
  if (!file) return <p class="empty panel">Drop a score sheet anywhere on this page, and it is checked at once.</p>;
  return <SheetView key={`${workspace.value.id}/${file.name}`} file={file} />;
}
