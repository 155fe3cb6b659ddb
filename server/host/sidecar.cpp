#include "server/host/sidecar.hpp"

#include "server/content/document/parse.hpp"
#include "server/host/log.hpp"
#include "server/host/number.hpp"

#include <algorithm>
#include <span>

namespace skerry::host {
namespace {

constexpr net::Milliseconds sidecar_patience{1000};

std::string text_at(const content::Value& object, std::string_view key) {
    const content::Value* const member = object.find(key);
    return member == nullptr ? "" : member->text;
}

std::span<const content::Value> items_at(const content::Value& object, std::string_view key) {
    const content::Value* const member = object.find(key);
    return member == nullptr ? std::span<const content::Value>() : member->items;
}

bool fits_an_invite(const std::string& host) {
    return static_cast<bool>(net::parse_endpoint(host + ":1", 0));
}

std::string usable_host_in(const content::Value& status) {
    if (std::string chosen = text_at(status, "address"); fits_an_invite(chosen)) {
        return chosen;
    }
    // The list also holds the pod's own addresses, on which the GameServer's port is not open. On a node that
    // prefers IPv6, an internal name is less sure to lead to IPv4 than an internal address is.
    for (const std::string_view type : {"ExternalDNS", "ExternalIP", "InternalIP", "InternalDNS"}) {
        for (const content::Value& entry : items_at(status, "addresses")) {
            if (text_at(entry, "type") == type && fits_an_invite(text_at(entry, "address"))) {
                return text_at(entry, "address");
            }
        }
    }
    return "";
}

std::uint16_t game_port_in(const content::Value& status) {
    const std::span<const content::Value> ports = items_at(status, "ports");
    if (ports.empty()) {
        return 0;
    }
    const auto named =
        std::ranges::find(ports, "default", [](const content::Value& port) { return text_at(port, "name"); });
    std::uint16_t port = 0;
    return read_number(text_at(named == ports.end() ? ports.front() : *named, "port"), port) ? port : 0;
}

} // namespace

bool Sidecar::annotate(std::string_view key, std::string_view value) {
    const std::string body =
        fmt::format(R"({{"key": {}, "value": {}}})", content::in_quotes(key), content::in_quotes(value));
    return ask({"PUT", "/metadata/annotation", body}).has_value();
}

std::optional<std::string> Sidecar::ask(const http::Request& request) {
    const Result<std::string> answer = http::ask_localhost(port_, request, sidecar_patience, stop_);
    if (answer) {
        if (failing_.erase(request.path) > 0) {
            log::info("Agones: {} {} has succeeded", request.method, request.path);
        }
        return *answer;
    }
    if (!stop_.stop_requested() && failing_.insert(request.path).second) {
        log::warning("Agones: {} {} failed ({}); trying again", request.method, request.path,
                     answer.error().message);
    }
    return std::nullopt;
}

GameServer parse_game_server(std::string_view json) {
    content::Findings ignored;
    const std::optional<content::Value> root = content::parse("/gameserver", json, ignored);
    const content::Value* const status = root ? root->find("status") : nullptr;
    if (status == nullptr) {
        return {};
    }
    const content::Value* const metadata = root->find("object_meta");
    const content::Value* const annotations = metadata == nullptr ? nullptr : metadata->find("annotations");
    return {.state = text_at(*status, "state"),
            .address = text_at(*status, "address"),
            .usable_host = usable_host_in(*status),
            .port = game_port_in(*status),
            .invite = annotations == nullptr ? "" : text_at(*annotations, "agones.dev/sdk-invite")};
}

} // namespace skerry::host
