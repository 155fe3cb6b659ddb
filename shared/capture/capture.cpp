#include "shared/capture/capture.hpp"

#include "shared/core/version.hpp"

#include <random>

namespace skerry::capture {

Header new_header(Kind kind) {
    std::random_device entropy;
    return {.kind = kind,
            .began = std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now()),
            .session = std::uniform_int_distribution<std::uint64_t>()(entropy),
            .release = std::string(core::release_version()),
            .protocol = net::protocol_version};
}

} // namespace skerry::capture
