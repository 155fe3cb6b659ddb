#pragma once

#include "shared/core/output_file.hpp"
#include "shared/net/key_log.hpp"

// The files that the window and the bot write because the command line names them.

namespace skerry::link {

struct Outputs {
    std::vector<std::filesystem::path> files; ///< Those that are empty are passed over, here and below.
    std::filesystem::path key_log;            ///< Added to, if it is one already.
    /// A folder among its inputs stands for all that is in it but captures and pictures.
    core::OutputRules rules;
};

/// Whether all may be written, and no two are one file. Ask before any is, so that a refusal changes nothing.
Result<Done> check_outputs(const Outputs& outputs);

/// As `net::KeyLog::open`, but with `force` a file of another kind is replaced.
Result<net::KeyLog> open_key_log(const std::filesystem::path& file, bool force);

} // namespace skerry::link
