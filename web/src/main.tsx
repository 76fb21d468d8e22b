import "./style/index.css";
import { render } from "preact";
import { App } from "./app/App";
import { startPipeline } from "./state/pipeline";
import { openShelf } from "./state/shelf";

void openShelf().then(() => {
  startPipeline();
  render(<App />, document.body);
});
