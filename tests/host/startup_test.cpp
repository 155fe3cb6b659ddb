#include "tests/host/answers.hpp"
#include "tests/host/hosted_game.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

std::vector<std::string> on_loopback(const std::vector<std::string>& options) {
    std::vector<std::string> command{program("skerry-server"), "--bind", "127.0.0.1", "--port", "0"};
    command.insert(command.end(), options.begin(), options.end());
    return command;
}

void check_fails(const std::vector<std::string>& options, int exit_status, std::string_view message) {
    const Finished server = run(on_loopback(options));
    CHECK(server.status == exit_status);
    CHECK_MESSAGE(contains(server.err, message), server.err);
    CHECK(server.out.empty());
}

TEST_CASE("the invite outlasts a restart, and its secret is private and never logged") {
    Server server;
    const std::string invite = server.invite();
    CHECK(invite.starts_with("skerry://127.0.0.1:" + std::to_string(server.port()) + "/"));
    server.restart();
    CHECK(server.invite() == invite);
    using std::filesystem::perms;
    CHECK(std::filesystem::status(server.state_dir()).permissions() == perms::owner_all);
    for (const std::string_view file : {"secret", "admissions", "server-key"}) {
        CHECK(std::filesystem::status(server.state_dir() / file).permissions() ==
              (perms::owner_read | perms::owner_write));
    }
    CHECK_FALSE(contains(server.log(), net::parse_invite(invite)->secret.text()));
}

TEST_CASE("a version 1 secret gives the invite that it always did, and a damaged one is left as it is") {
    const TempDir dir;
    write_file(dir / "secret", "skerry-secret-1 000102030405060708090a0b0c0d0eaf6\n");
    CHECK(Process(on_loopback({"--state-dir", dir.path(), "--public-address", "play.example:9"}))
              .line_after("invite: ")
              .starts_with("skerry://play.example:9/000102030405060708090a0b0c0d0eaf6?key="));
    write_file(dir / "secret", "skerry-secret-1 0001");
    check_fails({"--state-dir", dir.path()}, 2, "secret is damaged");
    CHECK(read_file(dir / "secret") == "skerry-secret-1 0001");
}

TEST_CASE(
    "a server that has lost its key makes a new invite, which a profile that knew the old key can use") {
    Server server;
    const TempDir profile;
    const auto visit = [&] {
        return run({program("skerry-bot"), server.invite(), "--profile", profile.path(), "--seconds", "0"})
            .status;
    };
    REQUIRE(visit() == 0);
    server.stop();
    std::filesystem::remove(server.state_dir() / "server-key");
    server.restart();
    CHECK(contains(server.log(), "a new key and a new invite"));
    CHECK(visit() == 0);
}

TEST_CASE("a state directory or a port that is in use gives one message with the remedy") {
    const Server first;
    check_fails({"--state-dir", first.state_dir()}, 1, "in use by another server");
    check_fails({"--port", std::to_string(first.port())}, 1, "Choose another --port");
    check_fails({"--state-dir", first.state_dir() / "secret" / "below"}, 1, "cannot use the state directory");
}

TEST_CASE("bad usage and bad files exit 2, naming the cause") {
    const TempDir dir;
    write_file(dir / "enemies/broken.json", "{\n\"hp\": \"lots\" }");
    check_fails({"--frobnicate"}, 2, "--frobnicate");
    check_fails({"--difficulty", "easy"}, 2, "--difficulty");
    check_fails({"--data", islet_data(), "--land", "islte"}, 2, "islet");
    check_fails({"--data", dir.path()}, 2, "enemies/broken.json:2");
    check_fails({"--data", dir / "missing"}, 2, "missing");
    check_fails({"--scenario", dir / "missing.json"}, 2, "missing.json");
    check_fails({"--keylog", dir / "missing/keys"}, 2, "missing/keys");
}

TEST_CASE("help lists every option, and the manual does too") {
    const Finished help = run({program("skerry-server"), "--help"});
    const std::string manual = read_file(source_dir() / "docs/hosts/hosting.md");
    CHECK(help.status == 0);
    for (const host::Option& option : host::options()) {
        CHECK(contains(help.out, "--" + std::string(option.name)));
        CHECK(contains(manual, "--" + std::string(option.name)));
    }
    CHECK(run({program("skerry-server"), "--version"}).out.starts_with("skerry-server "));
}

TEST_CASE("the program takes settings from its environment and its config file") {
    const TempDir dir;
    write_file(dir / "server.json", R"({ "seed": 41, "difficulty": "hard" })");
    Process server(on_loopback({}), {"SKERRY_CONFIG=" + (dir / "server.json").string(), "SKERRY_SEED=42"});
    server.line_after("invite: ");
    CHECK(contains(server.err(), "on hard: seed 42"));
}

TEST_CASE("a path that no shell has seen means what it says, or is refused") {
    const TempDir dir;
    const std::vector<std::string> home{"HOME=" + (dir / "home").string()};
    const auto serve = [&](const std::vector<std::string>& options, const std::string& variable = "UNUSED") {
        std::vector<std::string> command = on_loopback(options);
        command.emplace_back("--stop-with-stdin");
        return run(command, {home.front(), variable});
    };
    write_file(dir / "server.json", R"({ "state-dir": "~/from-file" })");
    CHECK(serve({"--config", dir / "server.json"}).status == 0);
    CHECK(serve({"--state-dir=~/from-flag"}).status == 0);
    CHECK(serve({}, "SKERRY_STATE_DIR=\"~/from-env\"\r").status == 0);
    for (const std::string name : {"from-file", "from-flag", "from-env"}) {
        CHECK(std::filesystem::exists(dir / "home" / name / "save.db"));
    }
    CHECK_FALSE(std::filesystem::exists(dir / "~"));
    check_refused(serve({"--capture-dir=$XDG_DATA_HOME/captures"}), 2, "--capture-dir");

    write_file(dir / "~/from-file/save.db", "a world that was played here");
    check_refused(serve({"--config", dir / "server.json"}), 2, (dir / "~/from-file").string() + " exists");
}

TEST_CASE("config shows each value and where it came from, and no secret") {
    const Server server;
    const TempDir dir;
    write_file(dir / "server.json", "{\n\"data\": \"mine\", \"seed\": 41 }");
    const std::vector<std::string> command{program("skerry-server"), "config", "--port", "9", "--config",
                                           dir / "server.json"};
    const std::vector<std::string> environment{"SKERRY_SEED=42",
                                               "SKERRY_STATE_DIR=" + server.state_dir().string()};
    const Finished text = run(command, environment);
    CHECK(text.status == 0);
    CHECK_FALSE(contains(text.out + text.err, net::parse_invite(server.invite())->secret.text()));
    CHECK(contains(text.out, "(hidden)"));

    std::vector<std::string> as_json = command;
    as_json.emplace_back("--json");
    std::map<std::string, std::string> shown;
    for (const Json& row : json_of(run(as_json, environment))) {
        shown[row["option"]] = row["value"].dump() + " from " + row["from"].get<std::string>();
    }
    CHECK(shown.size() == host::options().size() + 1);
    CHECK(shown["port"] == R"("9" from --port)");
    CHECK(shown["seed"] == R"("42" from SKERRY_SEED)");
    CHECK(shown["data"] == Json(dir / "mine").dump() + " from " + (dir / "server.json:2: data").string());
    CHECK(shown["max-players"] == R"("8" from default)");
    CHECK(shown["keylog"] == "null from default");
}

TEST_CASE("an unknown SKERRY_ variable warns, without its value, and the server runs") {
    const Server server({}, {"env", "SKERRY_MAX_PLAYER=hunter2"});
    const Finished config = run({program("skerry-server"), "config"}, {"SKERRY_MAX_PLAYER=hunter2"});
    for (const std::string& said : {server.log(), config.err}) {
        CHECK(contains(said,
                       "SKERRY_MAX_PLAYER is no option and is ignored; did you mean SKERRY_MAX_PLAYERS?"));
        CHECK_FALSE(contains(said, "hunter2"));
    }
}

TEST_CASE("in a container the server says that the invite needs a public address, until it has one") {
    Server lost({"--container", "true"});
    CHECK(contains(lost.process().line_after("reach: "), "the invite needs a public address"));
    CHECK(contains(lost.log(), "SKERRY_PUBLIC_ADDRESS"));

    const Server found({"--container", "true", "--public-address", "play.example:9"});
    CHECK(found.invite().starts_with("skerry://play.example:9/"));
    CHECK_FALSE(contains(found.log(), "warning"));
}

TEST_CASE("server and client write the same keys when asked") {
    const TempDir dir;
    const Server server({"--keylog", dir / "server.keys"});
    CHECK(run({program("skerry-bot"), server.invite(), "--seconds", "1", "--keylog", dir / "bot.keys"})
              .status == 0);
    CHECK(read_file(dir / "server.keys").starts_with("SKERRY_KEYS_1 "));
    CHECK(contains(read_file(dir / "bot.keys"), read_file(dir / "server.keys")));
}

TEST_CASE("with --stop-with-stdin, the end of its input stops the server and the players are told") {
    const TempDir dir;
    // The pipe's writer stands for the window: it lives until its file appears.
    Process shell(
        {"sh", "-c",
         R"(until [ -e "$1" ] || [ ! -d "$2" ]; do sleep 0.05; done | "$0" --bind 127.0.0.1 --port 0 --stop-with-stdin)",
         program("skerry-server"), dir / "closed", dir.path()});
    Process bot({program("skerry-bot"), shell.line_after("local: "), "--idle", "--seconds", "100"});
    REQUIRE(eventually([&] { return contains(shell.err(), "joined"); }));
    write_file(dir / "closed", "");
    CHECK(shell.wait() == 0);
    CHECK(bot.wait() == 3);
    CHECK(contains(bot.err(), "the server is stopping"));
}

} // namespace
} // namespace skerry::test
