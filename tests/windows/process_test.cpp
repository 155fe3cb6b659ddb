#include "shared/platform/child_process.hpp"
#include "shared/platform/directories.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/windows/win32.hpp"
#include "tests/support/process.hpp"

#include <doctest/doctest.h>
#include <fcntl.h>
#include <io.h>

#include <array>

namespace skerry::test {
namespace {

using platform::ChildProcess;

std::unique_ptr<ChildProcess> start_specimen(std::vector<std::string> words) {
    words.insert(words.begin(), (platform::program_dir() / "specimen.exe").string());
    auto child = ChildProcess::start(words, false);
    REQUIRE(child);
    return std::move(*child);
}

int exit_status_of(ChildProcess& child) {
    REQUIRE(eventually([&] { return child.exit_status().has_value(); }));
    return *child.exit_status();
}

TEST_CASE("a child gets its arguments as they are, and its output and status are kept byte for byte") {
    const auto child =
        start_specimen({"echo", "", "a \"b\"", R"(C:\my games\)", R"(\"\\)", "Åsa 日本", "*", "a&b"});
    CHECK(exit_status_of(*child) == 3);
    CHECK(child->last_output() == R"([][a "b"][C:\my games\][\"\\][Åsa 日本][*][a&b])");
    CHECK(child->last_errors() == "two\nlines\n");
}

TEST_CASE("a program that is started with no streams, as by a click, can still print") {
    const std::filesystem::path program = platform::program_dir() / "specimen.exe";
    std::wstring line = L"specimen print";
    STARTUPINFOW startup{.cb = sizeof(STARTUPINFOW), .dwFlags = STARTF_USESTDHANDLES};
    PROCESS_INFORMATION started{};
    REQUIRE(CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, FALSE, DETACHED_PROCESS, nullptr,
                           nullptr, &startup, &started) != 0);
    const platform::win32::Handle thread(started.hThread);
    const platform::win32::Handle process(started.hProcess);
    WaitForSingleObject(process.get(), INFINITE);
    DWORD status = 0;
    GetExitCodeProcess(process.get(), &status);
    CHECK(status == 4);
}

TEST_CASE("a program that cannot start says why") {
    CHECK(contains(ChildProcess::start({R"(C:\no\such.exe)"}, false).error().message,
                   R"(Cannot start C:\no\such.exe: )"));
}

TEST_CASE("a child stops by itself when its parent lets go, whatever was started later, and frees its lock") {
    const TempDir dir;
    auto first = start_specimen({"hold", (dir / "lock").string()});
    REQUIRE(eventually([&] { return first->last_output() == "held"; }));
    const auto second = start_specimen({"hold", (dir / "other").string()});
    CHECK(platform::lock(dir / "lock", platform::Lock::lock_file).error() ==
          std::errc::device_or_resource_busy);
    first.reset();
    CHECK(read_file(dir / "lock.stopped") == "by itself");
    CHECK(platform::lock(dir / "lock", platform::Lock::lock_file));
}

TEST_CASE(
    "Ctrl+C, a closing console and signing out raise the stop signal, and let the program end by itself") {
    CHECK(exit_status_of(*start_specimen({"close"})) == 5);
    CHECK(exit_status_of(*start_specimen({"sign-out"})) == 5);
    CHECK(exit_status_of(*start_specimen({"interrupt"})) == 5);
}

TEST_CASE("a reader that has stalled holds up no writer, and loses nothing that was taken") {
    std::array<int, 2> ends{};
    REQUIRE(_pipe(ends.data(), 4096, _O_BINARY) == 0);
    const platform::Descriptor reading(ends[0]);
    const platform::Descriptor writing(ends[1]);
    const std::string flood(200'000, 'x');
    CHECK(platform::write_until(writing.get(), flood, Clock::now() + Milliseconds(20)) == flood.size());
    CHECK(platform::write_until(writing.get(), "more", Clock::now() + Milliseconds(20)) == 0);
    std::string received;
    for (std::array<char, 4096> chunk{}; received.size() < flood.size();) {
        received.append(chunk.data(), _read(reading.get(), chunk.data(), 4096));
    }
    CHECK(received == flood);
    CHECK(platform::write_until(writing.get(), "more", Clock::now() + std::chrono::seconds(60)) == 4);
}

TEST_CASE("a profile and a world are kept in the user's local application data") {
    CHECK(platform::default_state_dir({{"LOCALAPPDATA", R"(C:\Users\Åsa\AppData\Local)"}}).string() ==
          R"(C:\Users\Åsa\AppData\Local\Skerry\server)");
    CHECK(platform::default_state_dir({}).empty());
    REQUIRE(platform::variable("LOCALAPPDATA") != "");
    CHECK(platform::default_profile_dir().string() ==
          platform::variable("LOCALAPPDATA") + R"(\Skerry\profile)");
}

TEST_CASE("a typed path may have a drive, a server and backslashes, but no variable") {
    const auto meaning = [](const std::string& text) {
        const Result<std::filesystem::path> path = platform::user_path(text);
        return path ? path->string() : "refused";
    };
    for (const std::string plain : {R"(C:\My Games\Åsa)", R"(\\nas\games\skerry)", R"(..\world)"}) {
        CHECK(meaning(plain) == plain);
        CHECK(meaning('"' + plain + '"') == plain);
    }
    CHECK(meaning(R"(~\world)") == platform::variable("USERPROFILE") + R"(\world)");
    CHECK(meaning(R"(%APPDATA%\world)") == "refused");
}

} // namespace
} // namespace skerry::test
