#include "shared/platform/files.hpp"
#include "tests/content/overlay.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

#include <doctest/doctest.h>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace skerry::test {

TEST_CASE("a pipe, a device or a broken link among the files is named, and never waited for") {
    namespace fs = std::filesystem;
    const TempDir dir;
    fs::create_directories(dir / "enemies");
    fs::create_directories(dir / "maze");
    for (const char* name : {"enemies/pipe.json", "waves.json", "models", "stray.json", "maze/pipe.json"}) {
        REQUIRE(mkfifo((dir / name).c_str(), S_IRWXU) == 0);
    }
    fs::create_symlink("/dev/null", dir / "enemies/device.json");
    fs::create_symlink("gone.json", dir / "enemies/dangling.json");
    fs::create_symlink("loop.json", dir / "enemies/loop.json");
    fs::create_directory_symlink(".", dir / "maze/a");
    fs::create_directory_symlink(".", dir / "maze/b");
    const std::string said = text_of(content::read_directory(dir.path()).problems);
    INFO(said);
    CHECK(contains(said, "enemies/pipe.json: error: this is a pipe"));
    CHECK(contains(said, "waves.json: error: this is a pipe"));
    CHECK(contains(said, "models: error: cannot read this as a data directory"));
    CHECK(contains(said, "enemies/device.json: error: this is a device"));
    CHECK(contains(said, "enemies/dangling.json: error: this link leads to a file that is not there"));
    CHECK(contains(said, "enemies/loop.json: error: this link leads round in a loop"));
    CHECK(has_error(content::read_directory(dir / "waves.json").problems));
}

TEST_CASE("a pipe that a command line names is read if it ends, and refused if nothing writes to it") {
    const TempDir dir;
    REQUIRE(mkfifo((dir / "pipe").c_str(), S_IRWXU) == 0);
    CHECK(contains(content::read_named_file(dir / "pipe").error().message, "nothing writes to it"));

    const platform::Descriptor keeper(open((dir / "pipe").c_str(), O_RDONLY | O_NONBLOCK));
    write_file(dir / "pipe", "{}");
    CHECK(*content::read_named_file(dir / "pipe") == "{}");

    const platform::Descriptor silent(open((dir / "pipe").c_str(), O_WRONLY));
    CHECK(platform::read_pipe(dir / "pipe", 100, std::chrono::milliseconds(1)).error() ==
          std::errc::timed_out);
}

} // namespace skerry::test
