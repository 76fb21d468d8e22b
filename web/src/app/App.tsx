import { ScriptsView } from "../scripts/ScriptsView";
import { CheckView } from "../sheets/CheckView";
import { StandingsView } from "../standings/StandingsView";
import { view } from "../state/place";
import { DropZone } from "./DropZone";
import { Footer } from "./Footer";
import { Header } from "./Header";
import { Notices } from "./Notices";
import { Sidebar } from "./Sidebar";
import "./App.css";

export function App() {
  return (
    <div class="app">
      <Header />
      <Sidebar />
      <main>
        {view.value === "check" && <CheckView />}
        {view.value === "standings" && <StandingsView />}
        {view.value === "scripts" && <ScriptsView />}
      </main>
      <Footer />
      <Notices />
      <DropZone />
    </div>
  );
}
