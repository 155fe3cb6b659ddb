#pragma once

#include "shared/net/wire.hpp"

#include <string>
#include <string_view>

namespace skerry::host {

/// Writes at once to a reader that keeps up, and never waits for one that does not. It leaves the descriptor
/// blocking, because other processes may share it.
class Outlet {
public:
    static constexpr std::size_t max_backlog = std::size_t{256} * 1024;

    explicit Outlet(int descriptor) : descriptor_(descriptor) {}

    /// False if the backlog has no room for the text, none of which is then written.
    bool write(std::string_view text);
    /// Writes what the reader will take by the deadline, and gives whether that was all.
    bool drain(net::Time deadline = {});

private:
    int descriptor_;
    std::string backlog_;
};

} // namespace skerry::host
