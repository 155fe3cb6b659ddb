#pragma once

#include "shared/core/ticks.hpp"

#include <cstddef>
#include <iosfwd>
#include <stdexcept>
#include <string>
#include <string_view>

namespace skerry::soak {

inline void expect(bool condition, std::string_view otherwise) {
    if (!condition) {
        throw std::runtime_error(std::string(otherwise));
    }
}

/// Throws at the first thing that is wrong, and otherwise reports what was done.
void run(Ticks length, std::uint64_t seed, std::ostream& report);

/// The bytes that the whole process has allocated and not freed, once the recorder's thread has caught up.
std::size_t heap_in_use();

} // namespace skerry::soak
