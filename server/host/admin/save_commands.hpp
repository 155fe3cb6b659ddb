#pragma once

#include "server/host/admin/caller.hpp"
#include "server/host/report.hpp"
#include "server/host/storage/save.hpp"

// The caller's half of `backup` and `restore`. It reads and writes the files itself, because a confined
// server may not see the place that the caller means, and it does the server's half too if none is running.

namespace skerry::host::admin {

Reply run_backup(const Caller& caller, const Request& request);
Reply run_restore(const Caller& caller, const Request& request);

/// The end of the name under which a caller leaves a save in the state directory, for the server to take.
constexpr std::string_view staged_suffix = ".incoming";

/// What `restore` prints. `kept` is empty if there was no save before.
Report restore_report(const WorldProgress& restored, const std::filesystem::path& kept);

} // namespace skerry::host::admin
