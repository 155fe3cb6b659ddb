#pragma once

#include "tests/harness/tcp_socket.hpp"

#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <thread>
#include <vector>

namespace skerry::test {

/// Answers on loopback as https://agones.dev/site/docs/guides/client-sdks/rest/ says that Agones' sidecar
/// does. Until it is started, its port refuses connections.
class FakeSidecar {
public:
    struct State {
        std::string address = "node.example";
        /// All of the node's and the pod's, each after its type.
        std::vector<std::pair<std::string, std::string>> addresses;
        std::string phase = "Scheduled"; ///< The GameServer's state.
        std::map<std::string, std::string> annotations;
        /// These calls succeed and change nothing, as while the real sidecar's queue is behind.
        std::set<std::string> without_effect;
        /// Each call that it has carried out, as "POST /ready".
        std::vector<std::string> calls;
        /// So many more of each call fail with status 503,
        std::map<std::string, int> failures;
        /// and so many get no answer at all.
        std::map<std::string, int> silences;
    };

    /// What Agones adds to a game server's environment.
    std::string variable() const { return "AGONES_SDK_HTTP_PORT=" + std::to_string(socket_.port()); }
    void start();

    State state() const;
    void change(const std::function<void(State&)>& edit);
    std::size_t count(const std::string& call) const;

private:
    void serve(const std::stop_token& stop);
    /// Empty for no answer.
    std::string respond(const std::string& call, const std::string& body);

    TcpSocket socket_;
    mutable std::mutex mutex_;
    State state_; ///< Guarded by the mutex.
    std::jthread thread_;
};

} // namespace skerry::test
