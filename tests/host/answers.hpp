#pragma once

#include "tests/support/process.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

// These helpers check the output of a finished command.

namespace skerry::test {

using Json = nlohmann::json;

inline Json json_of(const Finished& command) {
    REQUIRE_MESSAGE(command.status == 0, command.err);
    return Json::parse(command.out);
}

inline void check_refused(const Finished& command, int exit_status, std::string_view message) {
    CHECK(command.status == exit_status);
    CHECK_MESSAGE(contains(command.err, message), command.err);
    CHECK(command.out.empty());
}

} // namespace skerry::test
