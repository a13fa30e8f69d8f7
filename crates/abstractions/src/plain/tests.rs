use super::*;

/// Each line of `cases` is two texts around `<>`. Gives the lines for which `is_same` is not as `expected`.
fn failures(cases: &str, expected: bool, is_same: impl Fn(&str, &str) -> bool) -> Vec<&str> {
    let fails = |line: &&str| {
        let (a, b) = line.trim().split_once(" <> ").unwrap();
        is_same(a, b) != expected || is_same(b, a) != expected
    };
    cases.lines().filter(fails).collect()
}

fn is_repeat(a: &str, b: &str) -> bool {
    let forms = plain_forms(&[a, b]);
    forms[0] == forms[1]
}

#[test]
fn harmless_differences_go() {
    let cases = "The lift is out of order. <> the  lift is\u{a0}out of order
        The lift is out of order . <> THE LIFT IS OUT OF ORDER
        Caf\u{e9} au lait <> Cafe\u{301} au lait
        She said “come in” twice <> She said 'come in' twice
        Apples,pears and plums <> Apples , pears and plums
        I can’t find it <> I cannot find it
        I didnt get it <> I did not get it.
        They do n't know <> They don't know
        It's been sold <> It has been sold
        What's the fee? <> what is the fee
        How do I Renew my Licence?? <> Hi, HOW DO I RENEW my licence please!
        How To Grow A Lemon Tree <> how to grow a lemon tree?
        Could you please close it? <> Good morning! Could you close it, please?
        hello my card is blocked <> My card is blocked.
        We moved to Leeds on Friday. <> we moved to leeds on friday
        What does ls -R do? <> what does ls -R do
        Is it written in C++? <> Is it written in C++
        Здравствуйте, пришлите, пожалуйста, чек. <> пришлите чек
        Wo ist der Bahnhof? <> wo ist der bahnhof ?
        Où est la gare, s’il vous plaît ? <> Où est la gare?
        你好，我要退货。 <> 我要 退货";
    assert_eq!(failures(cases, true, is_repeat), [""; 0]);
}

#[test]
fn any_other_difference_stays() {
    let cases = "I can swim <> I cant swim
        Its owner left <> It's owner left
        We were late <> We we're late
        Let's go <> Let us go
        The cat's food <> The cat is food
        Use version 2.10 <> Use version 2.1
        Room 007 <> Room 7
        It is 1,500 <> It is 1, 500
        It is x\u{b2} <> It is x2
        A loss of (40) <> A loss of 40
        A 9' board <> A 9\" board
        It draws 3 mA <> It draws 3 MA
        IT DRAWS 3 MA <> it draws 3 ma
        Convert Mb to Gb <> Convert MB to GB
        Tell us about it <> Tell US about IT
        Ask WHO for help <> ask who for help
        Run tar -x now <> Run tar -X now
        Open example.org/Ab <> Open example.org/ab
        Call getUser first <> Call getuser first
        cd Music <> cd music
        git add . <> git add
        echo '$x' <> echo \"$x\"
        The password is Lantern <> the password is lantern
        Reply \"Stop\" to leave <> Reply \"stop\" to leave
        Press I to insert <> Press i to insert
        Solve for X <> Solve for x
        I work at Currys <> I work at currys
        I saw the Golden Gate <> I saw the golden gate
        I dislike Turkey <> i dislike turkey
        Polish <> polish
        Kommen Sie mit? <> kommen sie mit?
        The fee is paid. <> The fee is paid?
        Do it. <> Do it?
        Is it paid? It is. <> Is it paid? It is?
        What is 7! <> What is 7
        Well done :) <> Well done :(
        Well done... <> Well done
        Hello Kitty bags <> Kitty bags
        Hi, Mid and Low dials <> Mid and Low dials
        Hello, Tom <> Good evening, Tom
        He forgot to say please <> He forgot to say
        Yes, please <> Yes
        Come when you please <> Come when you
        Hi is a word <> Hey is a word
        PLS models in use <> Models in use
        Meine letzte Bitte <> Meine letzte
        He has ALL <> He has all
        Use the Json package <> Use the json package
        Find ^b. <> Find ^b
        Join with ' ' <> Join with ''
        Compare 'z' with it <> Compare \"z\" with it
        くるまで まつ <> くるま でまつ
        the therapist <> the the rapist
        Все ушли <> Всё ушли";
    assert_eq!(failures(cases, false, is_repeat), [""; 0]);
    assert!(!is_repeat("if a:\n  b()\n  c()", "if a:\n  b()\nc()"));
}

#[test]
fn a_text_without_capitals_does_not_join_two_that_differ() {
    let forms = plain_forms(&["i ate a lot at nandos", "I ate a lot at Nandos", "I ate a lot at nandos"]);
    assert!(forms[0] == forms[2] && forms[1] != forms[2]);
}

#[test]
fn only_a_phrase_of_time_or_place_may_move() {
    let moved = "On Friday, the pool is shut. <> The pool is shut on Friday.
        Завтра бассейн закрыт. <> Бассейн закрыт завтра.";
    assert_eq!(failures(moved, true, is_phrase_moved), [""; 0]);
    let changed = "The dog bit the vet. <> The vet bit the dog.
        Convert yards to feet <> Convert feet to yards
        On Friday she said he left. <> She said he left on Friday.
        In Oslo we rented a flat. <> We rented a flat in Oslo.
        The pool is shut. <> Is the pool shut.
        This is done <> Is done this way";
    assert_eq!(failures(changed, false, is_phrase_moved), [""; 0]);
}
