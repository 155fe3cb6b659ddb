#pragma once

#include <cstddef>

namespace skerry::soak {

/// The bytes that the whole process has allocated and not freed, once the recorder's thread has caught up.
std::size_t heap_in_use();

} // namespace skerry::soak
