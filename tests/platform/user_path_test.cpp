#include "shared/platform/directories.hpp"
#include "tests/support/process.hpp"

#include <doctest/doctest.h>

#include <cstdlib>

namespace skerry::test {
namespace {

// NOLINTBEGIN(concurrency-mt-unsafe): these tests have one thread.
/// Works in an empty folder, with /home/ada for a home.
struct AdasShell {
    TempDir dir;
    std::filesystem::path folder_before = std::filesystem::current_path();
    std::string home_before = std::getenv("HOME") != nullptr ? std::getenv("HOME") : "";

    AdasShell() {
        std::filesystem::current_path(dir.path());
        set_home("/home/ada");
    }
    ~AdasShell() {
        std::error_code ignored;
        std::filesystem::current_path(folder_before, ignored);
        set_home(home_before);
    }
    AdasShell(const AdasShell&) = delete;
    AdasShell& operator=(const AdasShell&) = delete;

    static void set_home(const std::string& home) { setenv("HOME", home.c_str(), 1); }
    static std::string meaning(const std::string& text) {
        const Result<std::filesystem::path> path = platform::user_path(text);
        return path ? path->string() : "refused: " + path.error().message;
    }
};
// NOLINTEND(concurrency-mt-unsafe)

TEST_CASE_FIXTURE(AdasShell, "a path that no shell has seen is read as it was meant") {
    for (const char* text : {"~/skerry", "\"~/skerry\"", " '~/skerry' ", "~/skerry\r", "~//skerry",
                             "$HOME/skerry", "${HOME}/skerry", "/home/ada/skerry\n"}) {
        CHECK(meaning(text) == "/home/ada/skerry");
    }
    CHECK(meaning("~") == "/home/ada");
    CHECK(meaning("\" a \"") == " a ");
    CHECK(meaning(" ").empty());
    for (const char* plain :
         {"Ada's fight.skcap", "./~/x", "a/~b", "save~", "100%/5$", "/srv/a b/", "..", "-"}) {
        CHECK(meaning(plain) == plain);
    }
}

TEST_CASE_FIXTURE(AdasShell,
                  "what only a shell could read is refused, unless a folder really has that name") {
    for (const char* text :
         {"~bob/x", "$XDG_STATE_HOME/x", "/home/$USER/x", "~/$(id -u)", "%APPDATA%\\x", "%h/x", "\"~/x",
          "~/\"My Games\"", "my\\ games", "file:///x", "/x # mine", "a\nb", "“~/x”", "C:/x"}) {
        CHECK_MESSAGE(meaning(text).starts_with("refused: cannot use the path"), std::string(text));
    }
    write_file("disk/$Recycle.Bin/a", "");
    CHECK(meaning("disk/$Recycle.Bin/b") == "disk/$Recycle.Bin/b");
    set_home("");
    CHECK(contains(meaning("~/x"), "HOME is not set"));
}

TEST_CASE_FIXTURE(AdasShell, "a world in a folder that was named by mistake is not abandoned") {
    for (const std::string text : {"~/skerry", "$HOME/skerry", "\"quoted\"", "world\r"}) {
        write_file(text + "/save.db", "");
        CHECK(contains(meaning(text), "Move it"));
        const std::string full = (std::filesystem::current_path() / text).string();
        CHECK(meaning('"' + full + '"') == full);
    }
}

} // namespace
} // namespace skerry::test
