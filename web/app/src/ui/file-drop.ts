import "./file-drop.css";

const hasFiles = ({ dataTransfer }: DragEvent) => dataTransfer?.types.includes("Files");
const mark = (dropping: boolean) => document.body.classList.toggle("dropping", dropping);

/** Calls back with a file that is dropped anywhere on the page. */
export function watchDrops(dropped: (file: File) => void): void {
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    mark(true);
  });
  addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || mark(false));
  addEventListener("drop", (event) => {
    mark(false);
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    dropped(file);
  });
}
