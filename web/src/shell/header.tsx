import type { JSX } from "preact";
import logo from "../design/logo.svg";
import { paths } from "./paths.ts";

export function Header(): JSX.Element {
  return (
    <header class="site-header">
      <a class="brand" href={paths.home}>
        <img src={logo} alt="" width={32} height={32} />
        Fairdeal
      </a>
    </header>
  );
}
