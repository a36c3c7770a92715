// The scripts that the board does not use. Its first load leaves them out, and table/navigation.js fetches them
// with the first other page.
import "./pad/choices.js";
import "./pad/lesson.js";
import "./pad/pad.js";
import "./photos/still.js";
import "./request/picked.js";
import "./history/download.js";
import "./history/result.js";
