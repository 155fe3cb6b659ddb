#include "shared/platform/local_socket.hpp"
#include "tests/support/process.hpp"
#include "tests/windows/access_list.hpp"

#include <doctest/doctest.h>

#include <future>

namespace skerry::test {
namespace {

using platform::LocalClient;
using Progress = platform::LocalConnection::Progress;

struct ListeningPipe {
    TempDir dir;
    std::filesystem::path file = dir / "admin.sock";
    std::unique_ptr<platform::LocalListener> listener = std::move(*platform::LocalListener::open(file));
    std::unique_ptr<platform::LocalConnection> connection;
    std::string request;

    Result<std::string, std::error_code> ask(const std::string& text, Milliseconds patience) const {
        const auto client = LocalClient::connect(file, patience);
        return client ? (*client)->ask(text) : client.error();
    }
    auto ask_in_background(const std::string& text) const {
        return std::async(std::launch::async, &ListeningPipe::ask, this, text, std::chrono::seconds(60));
    }
    Progress accept_request() {
        REQUIRE(eventually([&] { return (connection = listener->accept()) != nullptr; }));
        Progress progress{};
        REQUIRE(
            eventually([&] { return (progress = connection->receive(request, 100)) != Progress::waiting; }));
        return progress;
    }
};

TEST_CASE_FIXTURE(ListeningPipe, "each client gets the reply to its own request, however long that is") {
    const std::string padding(3'000'000, 'x');
    std::array replies{ask_in_background("one"), ask_in_background("two")};
    for (int served = 0; served < 2; ++served) {
        REQUIRE(accept_request() == Progress::done);
        const std::string reply = request + padding;
        REQUIRE(eventually([&] { return connection->send(reply) == Progress::done; }));
        connection.reset();
    }
    CHECK((*replies[0].get() == "one" + padding));
    CHECK((*replies[1].get() == "two" + padding));
}

TEST_CASE_FIXTURE(ListeningPipe,
                  "a stalled server is not taken for a missing one, and drops what was given up") {
    for (int call = 0; call < 3; ++call) {
        CHECK(ask("stop", Milliseconds(50)).error() == std::errc::timed_out);
    }
    CHECK(accept_request() == Progress::failed);
}

TEST_CASE_FIXTURE(ListeningPipe, "a request past the limit gets no reply") {
    auto reply = ask_in_background(std::string(101, 'x'));
    CHECK(accept_request() == Progress::failed);
    connection.reset();
    CHECK(reply.get()->empty());
}

TEST_CASE_FIXTURE(ListeningPipe,
                  "the socket's file is private, and answers nobody once its server has gone") {
    CHECK_FALSE(is_open_to_others(file));
    listener.reset();
    CHECK(ask("status", Milliseconds(50)).error() == std::errc::no_such_file_or_directory);
    write_file(file, R"(skerry-pipe-1 ..\C:\file)"
                     "\n");
    CHECK(ask("status", Milliseconds(50)).error() == std::errc::no_such_file_or_directory);
}

} // namespace
} // namespace skerry::test
