// Blackjack: plays whole rounds read from the standard input.

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <memory>
#include <sstream>
#include <string>
#include <vector>

using Names = std::vector<std::string>;

constexpr int TARGET = 21;

class Card {
public:
    explicit Card(const std::string& name) : name(name) {}

    int pips() const {
        switch (name.front()) {
            case 'J':
            case 'Q':
            case 'K':
                return 10;
            case 'A':
                return 11;
            default:
                return std::stoi(name);
        }
    }

    bool operator==(const Card& other) const {
        return name == other.name;
    }

private:
    std::string name;
};

using Cards = std::vector<Card>;

class Deck {
public:
    explicit Deck(const Names& names) : cards(names.begin(), names.end()) {}

    Card deal() {
        return cards[dealt++];
    }

    bool isEmpty() const {
        return dealt == cards.size();
    }

    Cards allCards() const {
        return cards;
    }

private:
    Cards cards;
    std::size_t dealt = 0;
};

class Player {
public:
    virtual ~Player() = default;

    virtual bool wantsCard(int total, const Cards& unseen) const = 0;

    int play(Deck& deck) const {
        int total = 0;
        Cards unseen = deck.allCards();
        while (total <= TARGET && !deck.isEmpty() && wantsCard(total, unseen)) {
            Card card = deck.deal();
            unseen.erase(std::find(unseen.begin(), unseen.end(), card));
            total += card.pips();
        }
        return total;
    }
};

class LimitPlayer : public Player {
public:
    explicit LimitPlayer(int limit) : limit(limit) {}

    bool wantsCard(int total, const Cards&) const override {
        return total < limit;
    }

private:
    int limit;
};

class CoinPlayer : public Player {
public:
    bool wantsCard(int, const Cards&) const override {
        return std::rand() % 2 == 0;
    }
};

class CautiousPlayer : public Player {
public:
    bool wantsCard(int total, const Cards& unseen) const override {
        for (const Card& card : unseen) {
            if (total + card.pips() > TARGET) {
                return false;
            }
        }
        return true;
    }
};

class Sleeper : public Player {
public:
    bool wantsCard(int, const Cards&) const override {
        return false;
    }
};

std::unique_ptr<Player> makePlayer(const std::string& name) {
    if (name == "croupier") {
        return std::make_unique<LimitPlayer>(17);
    }
    if (name == "coin") {
        return std::make_unique<CoinPlayer>();
    }
    if (name == "cautious") {
        return std::make_unique<CautiousPlayer>();
    }
    if (name == "sleeper") {
        return std::make_unique<Sleeper>();
    }
    return std::make_unique<LimitPlayer>(std::stoi(name.substr(name.find(':') + 1)));
}

std::vector<int> score(const std::vector<int>& totals) {
    int best = 0;
    for (int total : totals) {
        if (total <= TARGET) {
            best = std::max(best, total);
        }
    }
    std::vector<int> points;
    for (int total : totals) {
        points.push_back(total == best ? 1 : 0);
    }
    return points;
}

void printLine(const std::string& word, const std::vector<int>& numbers) {
    std::cout << word;
    for (int number : numbers) {
        std::cout << ' ' << number;
    }
    std::cout << std::endl;
}

void playRound(const Names& playerNames, const Names& cardNames) {
    Deck deck(cardNames);
    std::vector<int> totals;
    for (const std::string& name : playerNames) {
        totals.push_back(makePlayer(name)->play(deck));
    }
    printLine("totals", totals);
    printLine("points", score(totals));
}

int main() {
    Names playerNames;
    Names cardNames;
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream words(line);
        std::string first;
        words >> first;
        Names rest;
        for (std::string word; words >> word;) {
            rest.push_back(word);
        }
        if (first == "players") {
            playerNames = rest;
        } else if (first == "deck") {
            cardNames = rest;
        } else if (first == "go") {
            playRound(playerNames, cardNames);
        }
    }
}
