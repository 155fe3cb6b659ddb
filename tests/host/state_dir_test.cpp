#include "tests/host/saves.hpp"

#include <csignal>
#include <fstream>

// What other programs do to the state directory while a server runs in it.

namespace skerry::test {
namespace {

TEST_CASE("a save that is put in place under a running server is played on from, and the old world is kept") {
    Server server(on_saved_islet());
    REQUIRE(server.admin({"next-land"}).status == 0);
    const std::filesystem::path file = server.state_dir() / "save.db";
    SUBCASE("copied over it") {
        write_file(file, stored_save());
    }
    SUBCASE("renamed over it") {
        write_file(server.state_dir() / "new.db", stored_save(2));
        std::filesystem::rename(server.state_dir() / "new.db", file);
    }
    SUBCASE("copied over it slowly") {
        std::ofstream copy(file, std::ios::binary);
        REQUIRE(server.logs("still has it open to write"));
        copy << stored_save();
    }
    SUBCASE("edited") {
        Sql{file}("UPDATE world SET cycle = 3");
    }
    REQUIRE(server.logs("was replaced while the server ran"));
    CHECK(eventually([&] { return cycle_of(server) == 3; }));
    CHECK(Sql(files_named(server.state_dir() / "backups", "replaced-").at(0))("SELECT cycle FROM world") ==
          "1 ");
    CHECK(server.admin({"next-land"}).status == 0);
    server.restart();
    CHECK(cycle_of(server) == 4);
}

TEST_CASE("a save that is removed or spoiled under a running server is written again, and the log says so") {
    const Server server(on_islet());
    REQUIRE(server.admin({"next-land"}).status == 0);
    const std::filesystem::path file = server.state_dir() / "save.db";
    SUBCASE("removed") {
        std::filesystem::remove(file);
    }
    SUBCASE("overwritten") {
        write_file(file, "my shopping list");
        REQUIRE(server.logs("is damaged"));
        REQUIRE(server.logs("is kept as"));
        CHECK(read_file(files_named(server.state_dir(), "save.db.set-aside-").at(0)) == "my shopping list");
    }
    REQUIRE(server.logs("is written again"));
    CHECK(server.admin({"stop"}).status == 0);
    CHECK(Sql(file)("SELECT cycle FROM world") == "1 ");
}

TEST_CASE("every other file that is removed under a running server comes back as it was") {
    Server server(on_islet());
    REQUIRE(server.admin({"rotate-invite"}).status == 0);
    const std::string invite = server.admin({"invite"}).out;
    for (const std::string name :
         {"secret", "admissions", "server-key", "lock", "admin.sock", "backups/latest.db"}) {
        CAPTURE(name);
        const std::filesystem::path file = server.state_dir() / name;
        REQUIRE(std::filesystem::remove(file));
        REQUIRE(server.logs(file.string() + " was removed"));
        REQUIRE(eventually([&] { return std::filesystem::exists(file); }));
    }
    CHECK(server.health().status == 0);
    server.restart();
    CHECK(server.admin({"invite"}).out == invite);
}

TEST_CASE("a state directory that is moved or removed under a running server is made again, whole") {
    Server server(on_islet());
    REQUIRE(server.admin({"next-land"}).status == 0);
    const std::string invite = server.invite();
    SUBCASE("moved") {
        std::filesystem::rename(server.state_dir(), server.state_dir().string() + ".old");
    }
    SUBCASE("removed") {
        REQUIRE(run({"rm", "-rf", server.state_dir()}).status == 0);
    }
    REQUIRE(server.logs("is locked again"));
    REQUIRE(eventually([&] { return server.health().status == 0; }));
    CHECK(server.admin({"stop"}).status == 0);
    server.restart();
    CHECK(server.invite() == invite);
    CHECK(cycle_of(server) == 1);
}

TEST_CASE("a secret that is put in place takes over, and a friend who has a seat can still come back") {
    LiveGame hosted;
    const net::Identity identity = net::Identity::fresh();
    hosted.join(identity);
    const std::string secret = net::Secret::random().text();
    write_file(hosted.server.state_dir() / "secret", "\xEF\xBB\xBFskerry-secret-1 " + secret + "\r\n");
    REQUIRE(hosted.until([&] { return contains(hosted.server.process().out(), secret); }));
    CHECK(hosted.ending_of(hosted.call()).reason == net::EndReason::wrong_invite);
    CHECK(hosted.join(identity).welcomes.back().resumed);
    CHECK(files_named(hosted.server.state_dir(), "secret.replaced-").size() == 1);
}

TEST_CASE("a ban that is written into the admissions takes effect, and damage to them is set aside") {
    LiveGame hosted;
    const Guest& guest = hosted.join(net::Identity::fresh(), "Pest");
    const std::filesystem::path file = hosted.server.state_dir() / "admissions";
    REQUIRE(hosted.until(
        [&] { return std::filesystem::exists(file) && contains(read_file(file), "admitted "); }));
    std::string list = read_file(file);
    write_file(file, list.replace(list.find("admitted "), 8, "banned"));
    CHECK(hosted.ending_of(guest).reason == net::EndReason::banned);

    write_file(file, "skerry-admissions-1\nnonsense\n");
    REQUIRE(hosted.server.logs("is damaged at line 2"));
    CHECK(hosted.admin({"stop"}).status == 0);
    CHECK(contains(read_file(file), "banned "));
}

TEST_CASE("two servers never share one save") {
    const Server first(on_islet());
    const TempDir other;
    SUBCASE("the lock file has been removed") {
        std::filesystem::remove(first.state_dir() / "lock");
        check_refused(serve_from(first.state_dir()), 1, "in use by another server");
    }
    SUBCASE("a link leads to it") {
        std::filesystem::create_symlink(first.state_dir() / "save.db", other / "save.db");
        check_refused(serve_from(other.path()), 1, "in use by another server");
        REQUIRE(first.admin({"next-land"}).status == 0);
        check_refused(serve_from(other.path()), 1, "in use by another server");
    }
    SUBCASE("it has a second name") {
        std::filesystem::create_hard_link(first.state_dir() / "save.db", other / "save.db");
        check_refused(serve_from(other.path()), 1, "in use by another server");
    }
}

TEST_CASE("a server whose directory has been given to another writes nothing over that one's save") {
    Server first(on_islet());
    const TempDir other;
    const Server second({"--state-dir", other / "state"});
    REQUIRE(admin_in(other / "state", {"next-land"}).status == 0);
    first.process().signal(SIGSTOP);
    std::filesystem::rename(first.state_dir(), other / "first");
    std::filesystem::create_directory_symlink(other / "state", first.state_dir());
    first.process().signal(SIGCONT);
    CHECK(first.logs("in use by another server"));
    first.stop();
    CHECK(admin_in(other / "state", {"stop"}).status == 0);
    CHECK(Sql(other / "state/save.db")("SELECT cycle FROM world") == "1 ");
}

} // namespace
} // namespace skerry::test
