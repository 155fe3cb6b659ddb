#include "server/host/telemetry/metrics.hpp"
#include "tests/harness/relay.hpp"
#include "tests/harness/tcp_socket.hpp"
#include "tests/host/answers.hpp"
#include "tests/host/hosted_game.hpp"

#include <list>

namespace skerry::test {
namespace {

double sample_in(const std::string& page, const std::string& name) {
    const std::string marker = "\nskerry_" + name + " ";
    REQUIRE_MESSAGE(contains(page, marker), name);
    return std::stod(page.substr(page.find(marker) + marker.size()));
}

struct MetricsFixture : LiveGame {
    MetricsFixture() : LiveGame(on_islet({"--metrics", "127.0.0.1:0", "--max-players", "1"})) {
        const std::string marker = "metrics are at http://127.0.0.1:";
        const std::string log = server.log();
        port = static_cast<std::uint16_t>(std::stoi(log.substr(log.find(marker) + marker.size())));
    }

    std::string response_to(std::string_view request) const {
        const TcpSocket visitor;
        visitor.connect(port);
        visitor.send(request);
        return visitor.receive_to_end();
    }

    std::string page() const {
        const std::string response = response_to("GET /metrics HTTP/1.1\r\nHost: localhost\r\n\r\n");
        REQUIRE(response.starts_with("HTTP/1.1 200 "));
        REQUIRE(contains(response, "Content-Type: text/plain; version=0.0.4"));
        return response.substr(response.find("\r\n\r\n") + 4);
    }

    double sample(const std::string& name) const { return sample_in(page(), name); }

    std::uint16_t port = 0;
};

TEST_CASE("unless metrics are asked for, the server has no TCP socket") {
    const auto tcp_sockets_of = [](Server& server) {
        const std::filesystem::path process = "/proc/" + std::to_string(server.process().id());
        const std::string table = read_file(process / "net/tcp");
        return std::ranges::count_if(
            std::filesystem::directory_iterator(process / "fd"), [&](const auto& entry) {
                std::error_code closed_meanwhile;
                const std::string target = std::filesystem::read_symlink(entry, closed_meanwhile);
                return target.starts_with("socket:[") &&
                       contains(table, " " + target.substr(8, target.size() - 9) + " ");
            });
    };
    Server plain;
    MetricsFixture scraped;
    CHECK(tcp_sockets_of(plain) == 0);
    CHECK(tcp_sockets_of(scraped.server) == 1);
}

TEST_CASE_FIXTURE(MetricsFixture, "metrics show a save that cannot be written") {
    CHECK(sample("storage_failing") == 0);
    CHECK(sample("disk_free_bytes") > 0);
    REQUIRE(run({"prlimit", "--pid", std::to_string(server.process().id()), "--fsize=8192:"}).status == 0);
    CHECK(admin({"next-land"}).status == 1);
    CHECK(until([&] { return sample("storage_failing") == 1 && sample("unsaved") == 1; }));
}

TEST_CASE_FIXTURE(MetricsFixture,
                  "metrics follow the game, promtool finds no fault in them, and the manual has each") {
    CHECK(sample("paused") == 1);
    CHECK(sample("tick_duration_seconds_count") == 0);
    Guest& guest = join();
    walk(guest, {2500, 2500});
    CHECK(ending_of(call()).reason == net::EndReason::full);
    REQUIRE(until([&] { return sample(R"(refusals_total{reason="full"})") == 1; }));

    const std::string text = page();
    CHECK(sample_in(text, "players") == 1);
    CHECK(sample_in(text, "enemies") == guest.state().enemies.size());
    CHECK(sample_in(text, "tick_duration_seconds_count") > 1);
    CHECK(sample_in(text, "tick_duration_seconds_sum") > 0);
    CHECK(sample_in(text, "received_bytes_total") > 0);
    CHECK(sample_in(text, R"(player_sent_bytes_per_second{seat="0"})") > 0);
    CHECK(sample_in(text, "sent_bytes_total") > sample_in(text, "received_bytes_total"));

    const TempDir dir;
    write_file(dir / "page", text);
    const Finished check = run(
        {"sh", "-c", R"("$0" check metrics <"$1")", source_dir() / "build/tools/bin/promtool", dir / "page"});
    CHECK_MESSAGE(check.status == 0, check.err, "(scripts/tools promtool fetches it)");

    const std::string manual = read_file(source_dir() / "docs/hosts/metrics.md");
    for (std::size_t at = text.find("# TYPE "); at != std::string::npos; at = text.find("# TYPE ", at + 1)) {
        const std::string name = text.substr(at + 7, text.find(' ', at + 7) - at - 7);
        CHECK_MESSAGE(contains(manual, "`" + name + "`"), name);
    }
}

TEST_CASE_FIXTURE(MetricsFixture, "each input that is lost on the way is counted") {
    Relay relay(invite);
    invite = relay.invite();
    Guest& guest = join();
    const auto lost = [&] {
        const std::string text = page();
        return sample_in(text, "input_messages_expected_total") -
               sample_in(text, "input_messages_received_total");
    };
    act(guest, {});
    CHECK(lost() == 0);
    relay.set_conditions({.loss = 0.5});
    CHECK(until([&] {
        guest.play({{}});
        return lost() >= 5;
    }));
}

TEST_CASE_FIXTURE(MetricsFixture,
                  "slow and junk visitors hold up neither the game, nor a scrape, nor a stop") {
    Guest& guest = join();
    std::list<TcpSocket> slow(100);
    for (const TcpSocket& visitor : slow) {
        visitor.connect(port);
        visitor.send("GET /metr");
    }
    CHECK(response_to("\x16\x03\x01 junk\r\n\r\n").empty());
    CHECK(response_to("GET /metrics HTTP/1.1\r\nLong: " + std::string(20000, 'x')).empty());
    CHECK(response_to("POST /metrics HTTP/1.1\r\nContent-Length: 99999999\r\n\r\n").empty());
    CHECK(response_to("GET / HTTP/1.1\r\n\r\n").starts_with("HTTP/1.1 404 "));
    CHECK(response_to("DELETE /metrics HTTP/1.1\r\n\r\n").starts_with("HTTP/1.1 405 "));
    CHECK(slow.front().receive_to_end().empty());
    walk(guest, {2500, 2500});
    CHECK(sample("players") == 1);
    CHECK(server.stop() == 0);
}

TEST_CASE_FIXTURE(MetricsFixture,
                  "a metrics port that is in use gives one message with the remedy, and no world") {
    const TempDir state;
    check_refused(run({program("skerry-server"), "--bind", "127.0.0.1", "--port", "0", "--state-dir",
                       state.path(), "--metrics", "127.0.0.1:" + std::to_string(port)}),
                  1, "Choose another address for --metrics");
    CHECK(std::filesystem::is_empty(state.path()));
}

TEST_CASE("staleness is given for each band of distance") {
    host::ServerStats stats;
    auto& bands = stats.delivery.staleness.bands;
    bands[1] = {.enemies = 2, .total_ticks = 30, .worst = {24}};
    bands.back().missing = 7;
    const std::string page = host::exposition_of(stats);
    CHECK(sample_in(page, R"(staleness_mean_seconds{distance="0-4"})") == 0);
    CHECK(sample_in(page, R"(staleness_mean_seconds{distance="4-8"})") == doctest::Approx(0.5));
    CHECK(sample_in(page, R"(staleness_worst_seconds{distance="4-8"})") == doctest::Approx(0.8));
    CHECK(sample_in(page, R"(enemies_unknown{distance="128+"})") == 7);
}

TEST_CASE("a tick counts in every bucket whose bound it is within, and as an overrun past a tick's time") {
    using std::chrono::microseconds;
    host::ServerStats stats;
    for (const int took : {100, 16000, 16001, 40000, 2'000'000}) {
        stats.ticks.add(microseconds(took));
    }
    const std::string page = host::exposition_of(stats);
    CHECK(sample_in(page, R"(tick_duration_seconds_bucket{le="0.015"})") == 1);
    CHECK(sample_in(page, R"(tick_duration_seconds_bucket{le="0.016"})") == 2);
    CHECK(sample_in(page, R"(tick_duration_seconds_bucket{le="0.018"})") == 3);
    CHECK(sample_in(page, R"(tick_duration_seconds_bucket{le="0.25"})") == 4);
    CHECK(sample_in(page, R"(tick_duration_seconds_bucket{le="+Inf"})") == 5);
    CHECK(sample_in(page, "tick_duration_seconds_sum") == doctest::Approx(2.072101));
    CHECK(sample_in(page, "tick_overruns_total") == 2);
}

} // namespace
} // namespace skerry::test
