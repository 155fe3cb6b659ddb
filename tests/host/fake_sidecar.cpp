#include "tests/host/fake_sidecar.hpp"

#include "tests/host/answers.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace skerry::test {
namespace {

struct SidecarCall {
    std::string call; ///< Empty if the request is cut short, or is not of JSON.
    std::string body;
};

SidecarCall read_sidecar_call(const TcpSocket& caller) {
    const std::string length_field = "\r\nContent-Length: ";
    std::string bytes;
    for (std::string more = caller.receive(); !more.empty(); more = caller.receive()) {
        bytes += more;
        const std::size_t blank = bytes.find("\r\n\r\n");
        if (blank == std::string::npos) {
            continue;
        }
        const std::size_t field = bytes.find(length_field);
        const std::size_t length = field < blank ? std::stoul(bytes.substr(field + length_field.size())) : 0;
        if (bytes.size() == blank + 4 + length) {
            const bool fine =
                contains(bytes, "\r\nHost: ") && contains(bytes, "\r\nContent-Type: application/json");
            return {fine ? bytes.substr(0, bytes.find(" HTTP/1.1\r\n")) : "", bytes.substr(blank + 4)};
        }
    }
    return {};
}

/// In a chunk, as Go's server sends a long body.
std::string sidecar_response(int status, const Json& body) {
    return fmt::format("HTTP/1.1 {} -\r\nContent-Type: application/json\r\nTransfer-Encoding: chunked\r\n\r\n"
                       "{:x}\r\n{}\r\n0\r\n\r\n",
                       status, body.dump().size(), body.dump());
}

Json game_server_in(const FakeSidecar::State& state) {
    const Json ports =
        Json::parse(R"([{"name": "metrics", "port": 7001}, {"name": "default", "port": 7777}])");
    Json addresses = Json::array();
    for (const auto& [type, address] : state.addresses) {
        addresses.push_back({{"type", type}, {"address", address}});
    }
    return {
        {"object_meta", {{"name", "local"}, {"generation", "1"}, {"annotations", state.annotations}}},
        {"status",
         {{"state", state.phase}, {"address", state.address}, {"addresses", addresses}, {"ports", ports}}}};
}

} // namespace

void FakeSidecar::start() {
    socket_.listen();
    thread_ = std::jthread([this](const std::stop_token& stop) { serve(stop); });
}

FakeSidecar::State FakeSidecar::state() const {
    const std::scoped_lock lock(mutex_);
    return state_;
}

void FakeSidecar::change(const std::function<void(State&)>& edit) {
    const std::scoped_lock lock(mutex_);
    edit(state_);
}

std::size_t FakeSidecar::count(const std::string& call) const {
    return std::ranges::count(state().calls, call);
}

void FakeSidecar::serve(const std::stop_token& stop) {
    std::vector<std::unique_ptr<TcpSocket>> left_waiting;
    while (!stop.stop_requested()) {
        if (std::unique_ptr<TcpSocket> caller = socket_.accept()) {
            const SidecarCall request = read_sidecar_call(*caller);
            const std::string response = respond(request.call, request.body);
            caller->send(response);
            if (response.empty()) {
                left_waiting.push_back(std::move(caller));
            }
        }
    }
}

std::string FakeSidecar::respond(const std::string& call, const std::string& body) {
    const std::scoped_lock lock(mutex_);
    if (state_.silences[call]-- > 0) {
        return "";
    }
    if (state_.failures[call]-- > 0) {
        return sidecar_response(503, {{"code", 14}});
    }
    const Json sent = Json::parse(body, nullptr, false);
    const std::map<std::string, std::string> phase_after{{"POST /ready", "Ready"},
                                                         {"POST /allocate", "Allocated"},
                                                         {"POST /shutdown", "Shutdown"},
                                                         {"POST /health", state_.phase}};
    State lost;
    State& changed = state_.without_effect.contains(call) ? lost : state_;
    Json answer = Json::object();
    if (call == "GET /gameserver") {
        answer = game_server_in(state_);
    } else if (call == "PUT /metadata/annotation" && sent.contains("key") && sent.contains("value")) {
        changed.annotations["agones.dev/sdk-" + sent["key"].get<std::string>()] = sent["value"];
    } else if (phase_after.contains(call) && sent == Json::object()) {
        changed.phase = phase_after.at(call);
    } else {
        return sidecar_response(400, {{"code", 3}});
    }
    state_.calls.push_back(call);
    return sidecar_response(200, answer);
}

} // namespace skerry::test
