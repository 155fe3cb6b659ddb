#pragma once

#include <string>

namespace skerry::platform {

/// Prints why a windowed program cannot start. If that goes nowhere, as on Windows after a click on the
/// program or on a link, it is also shown in a box, and the call waits until that is closed.
void alert(const std::string& message);

} // namespace skerry::platform
