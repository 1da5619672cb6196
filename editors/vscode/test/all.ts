import "./grammar";
import "./running";
import "./settings";
