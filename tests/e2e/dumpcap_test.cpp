#include "tests/e2e/importing.hpp"
#include "tests/harness/server.hpp"
#include "tests/support/skip.hpp"

#include <doctest/doctest.h>

#include <algorithm>

namespace skerry::test {
namespace {

TEST_CASE("what dumpcap saw on two interfaces imports as the client's own recording") {
    if (skipped_unless(run({"/usr/bin/env", "dumpcap", "--version"}).status == 0,
                       "dumpcap is not installed")) {
        return;
    }
    const TempDir dir;
    const Server server({"--seed", "1"});
    // A filter that stands before the interfaces holds for them all.
    Process dumpcap({"/usr/bin/env", "dumpcap", "-q", "-p", "-f",
                     "host 127.0.0.1 and udp port " + std::to_string(server.port()), "-i", "lo", "-i", "any",
                     "-c", "50000", "-w", "-"});
    REQUIRE(eventually([&] { return contains(dumpcap.err(), "File:") || !dumpcap.running(); }));
    if (!dumpcap.running()) {
        REQUIRE_MESSAGE(contains(dumpcap.err(), "permission"), dumpcap.err());
        skip("only root, or a dumpcap with CAP_NET_RAW, may capture packets");
        return;
    }
    REQUIRE(run({program("skerry-bot"), server.invite(), "--seconds", "1", "--keylog", dir / "written",
                 "--record", dir / "own.skcap"})
                .status == 0);

    // dumpcap holds packets back for a while, and may be within a block when its output is read.
    const std::vector<Bytes> heard = messages_in(dir / "own.skcap").at(0);
    const std::string keys = read_file(dir / "written");
    REQUIRE(eventually([&] {
        const Finished imported = import_from(dir, dumpcap.out(), keys);
        return imported.status == 0 && imported.err.empty() &&
               std::ranges::includes(messages_in(dir / "out.skcap").at(0), heard);
    }));
    const std::vector<Bytes> imported = messages_in(dir / "out.skcap").at(0);
    CHECK(imported.size() < heard.size() * 3 / 2);
}

} // namespace
} // namespace skerry::test
