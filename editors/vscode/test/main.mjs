// One process runs all scenarios in turn, so that the extension is packed once and one VS Code runs at a time.

import './kernel.mjs';
import './views.mjs';
import './trust.mjs';
import './executable.mjs';
import './officialExtension.mjs';
