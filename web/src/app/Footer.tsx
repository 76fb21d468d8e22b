import { forget } from "../state/shelf";
import "./Footer.css";

export function Footer() {
  const ask = () => {
    if (confirm("Forget the files, changes and settings that this page keeps? Your own copies are not touched.")) {
      void forget();
    }
  };
  return (
    <footer class="footer">
      <p>Your files stay in this browser. Nothing is uploaded.</p>
      <button type="button" class="link" onClick={ask}>
        Forget everything
      </button>
    </footer>
  );
}
