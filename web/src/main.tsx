import "./style/index.css";
import { render } from "preact";
import { App } from "./app/App";
import { startPipeline } from "./state/pipeline";
import { startSync } from "./storage/sync";

void startSync().then(() => {
  startPipeline();
  render(<App />, document.body);
});
