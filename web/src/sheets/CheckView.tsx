import { group } from "../state/place";
import { results } from "../state/results";
import { FindingList } from "./FindingList";

export function CheckView() {
  const name = group.value.sheet.value?.name;
  const result = name === undefined ? undefined : results.value.get(name);
  return <FindingList findings={result?.findings ?? []} />;
}
