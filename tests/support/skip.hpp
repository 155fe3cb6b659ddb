#pragma once

#include <string_view>

namespace skerry::test {

/// Says that this machine cannot run the current test, which should then return. Unless some check fails, the
/// program exits with `skipped_status`, and CTest reports the test's file as skipped and not as passed.
void skip(std::string_view why);

/// Gives `!can_run`, having called `skip` if so: `if (skipped_unless(geteuid() == 0, "needs root")) return;`
[[nodiscard]] bool skipped_unless(bool can_run, std::string_view why);

/// SKIP_RETURN_CODE in cmake/targets.cmake.
constexpr int skipped_status = 77;

} // namespace skerry::test
