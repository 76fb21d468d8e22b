import { ScriptsView } from "../scripts/ScriptsView";
import { CheckView } from "../sheets/CheckView";
import { StandingsView } from "../standings/StandingsView";
import { StartView } from "../standings/StartView";
import { view } from "../state/place";
import { Banners } from "./Banners";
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
      <div class="app-body">
        <Sidebar />
        <main>
          <Banners />
          <div class="view">
            {view.value === "check" && <CheckView />}
            {view.value === "standings" && <StandingsView />}
            {view.value === "scripts" && <ScriptsView />}
            {view.value === "start" && <StartView />}
          </div>
        </main>
        <Footer />
      </div>
      <Notices />
      <DropZone />
    </div>
  );
}
