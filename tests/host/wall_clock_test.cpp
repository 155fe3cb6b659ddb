#include "shared/net/secure/handshake.hpp"
#include "tests/harness/raw_client.hpp"
#include "tests/harness/server.hpp"
#include "tests/support/skip.hpp"

#include <doctest/doctest.h>

// libfaketime steps the wall clock of one process, as a file tells it to.

namespace skerry::test {
namespace {

/// Empty if there is none that this build can use.
std::filesystem::path faketime_library() {
#ifndef SKERRY_VALIDATE // It and a sanitizer each want to start first.
    for (const auto& folder : std::filesystem::directory_iterator("/usr/lib")) {
        const std::filesystem::path library = folder.path() / "faketime/libfaketimeMT.so.1";
        if (std::error_code unreadable; exists(library, unreadable)) {
            return library;
        }
    }
#endif
    return {};
}

TEST_CASE("a reliable packet is sent again, whichever way the wall clock steps while it waits") {
    const std::filesystem::path library = faketime_library();
    if (skipped_unless(!library.empty(), "it needs libfaketime, and a build with no sanitizer")) {
        return;
    }
    const TempDir dir;
    const auto step_to = [&](const std::string& offset) {
        write_file(dir / "next", offset + "\n");
        rename(dir / "next", dir / "offset");
    };
    step_to("+0");
    const Server server({}, {"env", "LD_PRELOAD=" + library.string(),
                             "FAKETIME_TIMESTAMP_FILE=" + (dir / "offset").string(), "FAKETIME_NO_CACHE=1",
                             "FAKETIME_DONT_FAKE_MONOTONIC=1"});
    for (const std::string offset : {"-1h", "+1h", "+400d"}) {
        CAPTURE(offset);
        RawClient caller(server.port()); // NOLINT(misc-const-correctness): `connect` changes it
        caller.connect();
        const RawDatagram hello =
            caller.datagram().reliable(net::Channel::control, 1, net::ClientHandshake().hello());
        caller.send(hello);
        REQUIRE(eventually([&] { return caller.listen(), !caller.packets.empty(); }));

        step_to(offset);
        // Whatever comes after this is acknowledged was sent after the step.
        caller.send(hello);
        CHECK(eventually([&] { return caller.listen(), caller.acknowledged == 2; }, 10));
        caller.packets.clear();
        CHECK(eventually([&] { return caller.listen(), !caller.packets.empty(); }, 10));
    }
}

} // namespace
} // namespace skerry::test
