#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace skerry::soak {

inline void expect(bool condition, std::string_view otherwise) {
    if (!condition) {
        throw std::runtime_error(std::string(otherwise));
    }
}

} // namespace skerry::soak
