#include "server/host/sidecar.hpp"

#include "server/content/document/parse.hpp"
#include "server/host/log.hpp"

#include <algorithm>

namespace skerry::host {
namespace {

constexpr net::Milliseconds sidecar_patience{1000};

std::string text_at(const content::Value& object, std::string_view key) {
    const content::Value* const member = object.find(key);
    return member == nullptr ? "" : member->text;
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

std::optional<net::Endpoint> endpoint_of_game_server(std::string_view json) {
    content::Findings ignored;
    const std::optional<content::Value> root = content::parse("/gameserver", json, ignored);
    const content::Value* const status = root ? root->find("status") : nullptr;
    const content::Value* const ports = status == nullptr ? nullptr : status->find("ports");
    if (ports == nullptr || ports->items.empty()) {
        return std::nullopt;
    }
    const auto named = std::ranges::find(ports->items, "default",
                                         [](const content::Value& port) { return text_at(port, "name"); });
    const content::Value& port = named == ports->items.end() ? ports->items.front() : *named;
    const auto endpoint = net::parse_endpoint(text_at(*status, "address") + ":" + text_at(port, "port"), 0);
    return endpoint ? std::optional(*endpoint) : std::nullopt;
}

} // namespace skerry::host
