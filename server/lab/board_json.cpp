#include "server/lab/board_json.hpp"

namespace skerry::lab {
namespace {

template <typename Item, typename Convert>
Json json_list(const std::vector<Item>& items, Convert convert) {
    Json list = Json::array();
    for (const Item& item : items) {
        list.push_back(convert(item));
    }
    return list;
}

Json with_score(const Json& owner, const world::Score& score) {
    return joined(owner, {{"banked", score.banked},
                          {"kills", score.kills},
                          {"revives", score.revives},
                          {"damage", score.damage},
                          {"downs", score.downs}});
}

Json offer_json(const world::Offer& offer) {
    return {{"land", offer.land_id},      {"name", offer.name},  {"twist", offer.twist},
            {"boss", offer.boss},         {"risk", offer.risk},  {"reward", offer.reward},
            {"advances", offer.advances}, {"horde", offer.horde}};
}

Json docking_summary_json(const world::Summary& summary) {
    const auto row = [](const world::SummaryRow& one) { return with_score({{"name", one.name}}, one.score); };
    return {{"cycle", summary.cycle},
            {"land_name", summary.land_name},
            {"ended_chapter", summary.ended_chapter},
            {"ended_campaign", summary.ended_campaign},
            {"rows", json_list(summary.rows, row)}};
}

struct PurchaseJson {
    const world::Catalogue* catalogue;

    Json operator()(world::PurchaseId id) const {
        return catalogue != nullptr && id < catalogue->purchases.size() ? Json(catalogue->purchases[id].id)
                                                                        : Json(id);
    }
};

Json standing_json(const world::Board& board, PurchaseJson purchase) {
    Json proposal;
    if (board.proposal) {
        proposal = {{"purchase", purchase(board.proposal->purchase)},
                    {"by", board.proposal->by},
                    {"decided_at", board.proposal->decided_at.count},
                    {"agreed", board.proposal->agreed}};
    }
    return {{"world", board.world_name},
            {"campaign", board.campaign},
            {"chapter", board.chapter},
            {"chapters", board.chapters},
            {"goal", board.goal},
            {"prosperity", board.prosperity},
            {"owned", json_list(board.owned, purchase)},
            {"proposal", proposal},
            {"clock_waits", board.clock_waits},
            {"leaves_at", board.leaves_at ? Json(board.leaves_at->count) : Json()},
            {"cleared", board.cleared},
            {"twist", board.twist},
            {"objective", board.objective},
            {"hazard", board.hazard},
            {"next_offer", board.next_offer ? Json(*board.next_offer) : Json()},
            {"by_lot", board.by_lot}};
}

} // namespace

Json board_json(const replica::BoardPart& part, const world::Catalogue* catalogue) {
    const PurchaseJson purchase{catalogue != nullptr && catalogue->epoch == part.epoch ? catalogue : nullptr};
    Json json{{"type", "board"}, {"epoch", part.epoch}, {"fresh", part.fresh}, {"more", part.more}};
    if (part.standing) {
        json["standing"] = standing_json(*part.standing, purchase);
    }
    if (part.offers) {
        json["offers"] = json_list(*part.offers, offer_json);
    }
    if (part.summary) {
        json["summary"] = docking_summary_json(*part.summary);
    }
    for (const world::SeatEntry& entry : part.seats) {
        json["seats"].push_back(with_score({{"seat", entry.seat},
                                            {"vote", entry.vote ? Json(*entry.vote) : Json()},
                                            {"loadout", json_list(entry.loadout, purchase)},
                                            {"spendable", entry.spendable}},
                                           entry.score));
    }
    for (const auto& [seat, score] : part.scores) {
        json["scores"].push_back(with_score({{"seat", seat}}, score));
    }
    return json;
}

} // namespace skerry::lab
