import "../polyfills.ts";
import "../design/design.css";
import "./admin.css";
import { render } from "preact";
import { Console } from "./console.tsx";

render(<Console />, document.getElementById("app")!);
