import { reveal } from "../reveal";
import { workspace, yours } from "../state/place";
import { Prompt } from "./Prompt";
import { Runner } from "./Runner";
import { ScriptEditor } from "./ScriptEditor";
import { Transcript, Working } from "./Transcript";
import "./ScriptsView.css";

const runner = new Runner();

// Output about other files would pass for theirs.
workspace.subscribe(() => {
  runner.engine.stop();
  runner.clear();
});

async function run(name: string, text: string): Promise<void> {
  reveal(".scripts-output");
  if (runner.isBusy.value) return;
  runner.clear();
  runner.say({ kind: "entry", text: name });
  const hasFinished = await runner.run("run", { name, text });
  if (hasFinished !== undefined)
    runner.say({ kind: "note", text: hasFinished ? "Finished." : "It ended with an error." });
  reveal(".scripts-output");
}

export function ScriptsView() {
  const file = workspace.value.script.value;
  // Where there is no script, typing makes one, and it is the user's own.
  const [owner, name] = file ? [workspace.value, file.name] : [yours, yours.freeName("Script", ".kata")];
  return (
    <div class="scripts">
      <ScriptEditor key={`${owner.id}/${name}`} owner={owner} name={name} isRunning={runner.isBusy.value} onRun={run} />
      <section class="scripts-output panel" aria-label="Output">
        <div class="panel-head">
          <h2 class="spread">Output</h2>
          <Working runner={runner} />
        </div>
        <Transcript runner={runner} invitation="Run the script to see what it prints." />
      </section>
      <Prompt />
    </div>
  );
}
