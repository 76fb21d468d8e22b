import { group } from "../state/place";
import { Prompt } from "./Prompt";
import { ScriptEditor } from "./ScriptEditor";
import { Session } from "./Session";
import { Transcript, Working } from "./Transcript";
import "./ScriptsView.css";

const runner = new Session();

function run(name: string, text: string): void {
  if (runner.isBusy.value) return;
  const rules = group.value.rules.value;
  runner.clear();
  runner.say({ kind: "entry", text: name });
  void runner.run("run", { name, text, settings: rules === null ? {} : { rules } });
}

export function ScriptsView() {
  const file = group.value.script.value;
  // Where there is no script, typing makes one.
  const name = file?.name ?? group.value.freeName("Script", ".kata");
  return (
    <div class="scripts">
      <ScriptEditor key={`${group.value.id}/${name}`} name={name} isRunning={runner.isBusy.value} onRun={run} />
      <section class="scripts-output panel" aria-label="Output">
        <div class="panel-head">
          <h2 class="spread">Output</h2>
          <Working session={runner} />
        </div>
        <Transcript session={runner} invitation="Run the script to see what it prints." />
      </section>
      <Prompt />
    </div>
  );
}
