// The scripts that only the pocket edition uses. page.js fetches them there.
import "./install/storage.js";
import "./install/updates.js";
import "./photos/preparing.js";
