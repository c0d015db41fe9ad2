// Blackjack: plays whole rounds read from the standard input.

import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

public class Blackjack {
    static final int TARGET = 21;

    static Player makePlayer(String name) {
        return switch (name) {
            case "croupier" -> new LimitPlayer(17);
            case "coin" -> new CoinPlayer();
            case "cautious" -> new CautiousPlayer();
            case "sleeper" -> new Sleeper();
            default -> new LimitPlayer(Integer.parseInt(name.substring("limit:".length())));
        };
    }

    static List<Integer> score(List<Integer> totals) {
        int best = 0;
        for (int total : totals) {
            if (total <= TARGET) {
                best = Math.max(best, total);
            }
        }
        List<Integer> points = new ArrayList<>();
        for (int total : totals) {
            points.add(total == best ? 1 : 0);
        }
        return points;
    }

    static void printLine(String word, List<Integer> numbers) {
        StringBuilder line = new StringBuilder(word);
        for (int number : numbers) {
            line.append(' ').append(number);
        }
        System.out.println(line);
    }

    static void playRound(List<String> playerNames, List<String> cardNames) {
        Deck deck = new Deck(cardNames);
        List<Integer> totals = new ArrayList<>();
        for (String name : playerNames) {
            totals.add(makePlayer(name).play(deck));
        }
        printLine("totals", totals);
        printLine("points", score(totals));
    }

    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        List<String> playerNames = List.of();
        List<String> cardNames = List.of();
        while (input.hasNextLine()) {
            List<String> words = List.of(input.nextLine().split(" "));
            List<String> rest = words.subList(1, words.size());
            switch (words.get(0)) {
                case "players" -> playerNames = rest;
                case "deck" -> cardNames = rest;
                case "go" -> playRound(playerNames, cardNames);
            }
        }
    }
}

class Card {
    private final String rank;

    Card(String name) {
        rank = name.substring(0, name.length() - 1);
    }

    int pips() {
        return switch (rank) {
            case "J", "Q", "K" -> 10;
            case "A" -> 11;
            default -> Integer.parseInt(rank);
        };
    }
}

class Deck {
    private final List<Card> cards = new ArrayList<>();
    private int dealt = 0;

    Deck(List<String> names) {
        for (String name : names) {
            cards.add(new Card(name));
        }
    }

    Card deal() {
        return cards.get(dealt++);
    }

    boolean isEmpty() {
        return dealt == cards.size();
    }

    List<Card> allCards() {
        return new ArrayList<>(cards);
    }
}

abstract class Player {
    abstract boolean wantsCard(int total, List<Card> unseen);

    int play(Deck deck) {
        int total = 0;
        List<Card> unseen = deck.allCards();
        while (total <= Blackjack.TARGET && !deck.isEmpty() && wantsCard(total, unseen)) {
            Card card = deck.deal();
            unseen.remove(card);
            total += card.pips();
        }
        return total;
    }
}

class LimitPlayer extends Player {
    private final int limit;

    LimitPlayer(int limit) {
        this.limit = limit;
    }

    boolean wantsCard(int total, List<Card> unseen) {
        return total < limit;
    }
}

class CoinPlayer extends Player {
    boolean wantsCard(int total, List<Card> unseen) {
        return Math.random() < 0.5;
    }
}

class CautiousPlayer extends Player {
    boolean wantsCard(int total, List<Card> unseen) {
        return unseen.stream().allMatch(card -> total + card.pips() <= Blackjack.TARGET);
    }
}

class Sleeper extends Player {
    boolean wantsCard(int total, List<Card> unseen) {
        return false;
    }
}
