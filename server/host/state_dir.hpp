#pragma once

#include "server/host/failure.hpp"
#include "shared/core/result.hpp"

#include <cstdio>
#include <filesystem>
#include <memory>

namespace skerry::host {

/// Where a server keeps what outlasts a run. One server at a time may have it open.
class StateDir {
public:
    /// Makes the directory if it is not there.
    static Result<StateDir, Failure> open(const std::filesystem::path& path);

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path save_file() const { return path_ / "save.db"; }

private:
    StateDir() = default;

    std::filesystem::path path_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> lock_{nullptr, std::fclose};
};

} // namespace skerry::host
