#include "tests/support/process.hpp"
#include "tests/support/skip.hpp"

#include <doctest/doctest.h>

#include <csignal>
#include <filesystem>
#include <string>

namespace skerry::test {
namespace {

/// One component of this build, under a prefix of its own.
class Installed {
public:
    explicit Installed(const std::string& component) {
        const Finished installing = run(
            {SKERRY_CMAKE, "--install", SKERRY_BUILD_TREE, "--prefix", *this / "", "--component", component});
        REQUIRE_MESSAGE(installing.status == 0, installing.err);
    }

    const std::filesystem::path& root() const { return root_.path(); }
    std::filesystem::path operator/(std::string_view name) const { return root_ / "usr/local" / name; }

private:
    TempDir root_;
};

/// The rest of the line that starts with `key`.
std::string value_of(const std::string& key, const std::filesystem::path& file) {
    const std::string text = read_file(file);
    const std::size_t line = text.find("\n" + key);
    REQUIRE(line != std::string::npos);
    const std::size_t start = line + 1 + key.size();
    return text.substr(start, text.find('\n', start) - start);
}

Process hosting(const std::filesystem::path& server) {
    return Process({server, "--bind", "127.0.0.1", "--port", "0"});
}

} // namespace

TEST_CASE("the installed server hosts, and the installed bot joins it and sees enemies") {
    const Installed installed("server");
    Process server = hosting(installed / "bin/skerry-server");
    const Finished bot =
        run({installed / "bin/skerry-bot", server.line_after("invite: "), "--seconds", "2", "--json"});
    CHECK(bot.status == 0);
    CHECK(contains(bot.out, R"("enemies_seen":)"));
    CHECK_FALSE(contains(bot.out, R"("enemies_seen":0)"));
    server.signal(SIGTERM);
    CHECK(server.wait() == 0);
}

TEST_CASE("installed programs read the data beside them, not the checkout's, even through a link") {
    const Installed installed("server");
    const TempDir elsewhere;
    std::filesystem::create_symlink(installed / "bin/skerry-lab", elsewhere / "lab");
    CHECK(run({elsewhere / "lab", "check"}).status == 0);

    write_file(installed / "share/skerry/data/enemies/rusher.json", "{");
    CHECK(run({elsewhere / "lab", "check"}).status != 0);
    CHECK(hosting(installed / "bin/skerry-server").wait() == 2);
}

TEST_CASE("systemd finds no fault in the installed units, and finds their programs") {
    const Installed installed("server");
    // Every service requires this target, so systemd must find one in the same root.
    write_file(installed / "lib/systemd/system/sysinit.target", "[Unit]\n");
    const Finished verdict = run({"systemd-analyze", "verify", "--root", installed.root(),
                                  "skerry-server.service", "skerry-relay.service"});
    CHECK(verdict.status == 0);
    CHECK(verdict.err == "");
}

TEST_CASE("the desktop entry is valid, has its icon, and its command joins the game of a link") {
    if (skipped_unless(SKERRY_WINDOW != 0, "this build has no window")) {
        return;
    }
    const Installed installed("client");
    const std::filesystem::path entry = installed / "share/applications/skerry.desktop";
    const Finished verdict = run({"desktop-file-validate", entry});
    CHECK(verdict.status == 0);
    CHECK(verdict.out == "");
    CHECK(value_of("MimeType=", entry) == "x-scheme-handler/skerry;");
    CHECK(exists(installed / "share/icons/hicolor/scalable/apps" / (value_of("Icon=", entry) + ".svg")));

    Process server = hosting(program("skerry-server"));
    std::string command = value_of("Exec=", entry);
    command.replace(command.find("%u"), 2, server.line_after("invite: "));
    const Process window(
        {"/bin/sh", "-c", "exec " + command},
        {"PATH=" + (installed / "bin").string(), "SDL_VIDEODRIVER=dummy", "SDL_AUDIODRIVER=none"});
    CHECK(eventually([&] { return contains(server.err(), "joined"); }));
}

} // namespace skerry::test
