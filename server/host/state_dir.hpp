#pragma once

#include "server/host/failure.hpp"
#include "shared/core/result.hpp"
#include "shared/net/invite.hpp"

#include <cstdio>
#include <filesystem>
#include <memory>

namespace skerry::host {

/// What a server keeps between runs: `secret`, `save.db` and `lock`. One server at a time may have it open.
class StateDir {
public:
    /// Makes the directory and the secret if they are not there.
    static Result<StateDir, Failure> open(const std::filesystem::path& path);

    const net::Secret& secret() const { return secret_; }
    std::filesystem::path save_file() const { return path_ / "save.db"; }

private:
    StateDir() = default;

    std::filesystem::path path_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> lock_{nullptr, std::fclose};
    net::Secret secret_;
};

} // namespace skerry::host
