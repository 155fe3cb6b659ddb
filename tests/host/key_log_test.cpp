#include "tests/harness/server.hpp"

#include <doctest/doctest.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace skerry::test {
namespace {

TEST_CASE("a key log that cannot be written holds up no player") {
    const TempDir dir;
    const Server server({"--keylog", dir / "keys"});
    // To open a pipe that nobody reads takes for ever.
    remove(dir / "keys");
    REQUIRE(mkfifo((dir / "keys").c_str(), S_IRUSR | S_IWUSR) == 0);
    REQUIRE(run({program("skerry-bot"), server.invite(), "--seconds", "1"}).status == 0);

    const int reader = open((dir / "keys").c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    std::string line(256, '\0');
    CHECK(eventually([&] { return read(reader, line.data(), line.size()) > 0; }));
    CHECK(line.starts_with("SKERRY_KEYS_1 "));
    close(reader);
}

} // namespace
} // namespace skerry::test
