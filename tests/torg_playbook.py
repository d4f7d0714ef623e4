"""Every action of Torg Eternity, for the state machine."""

from collections import Counter

from machine import Machine, Playbook

from campaign_journal.journal.rules.table import FACE_DOWN
from campaign_journal.journal.torg import deck

CAST = """
    init "Test" --system torg
    option dice=table
    add Kaya charisma=7 dexterity=9 mind=8 spirit=9 strength=7 armor=2 dodge=2 fire-combat=3 reality=1 faith=1 favored=fire-combat
    add Tomas charisma=8 dexterity=8 mind=9 spirit=10 strength=10 medicine=1 first-aid=1 melee=2 reality=2 taunt=2 willpower=2
    add Brute charisma=5 dexterity=7 mind=5 spirit=8 strength=10 armor=2 dodge=1 melee-weapons=3 max-wounds=2 --npc
    add Mook dexterity=8 spirit=6 strength=8 --npc
"""
SETUP = """
    init Machine --system torg
    option cards={cards}
    add Ada charisma=7 dexterity=9 mind=8 spirit=9 strength=7 armor=2 dodge=2 fire=3 reality=2 faith=2 medicine=2
    add Bo charisma=8 dexterity=8 mind=9 spirit=10 strength=10 reality=3 faith=3 medicine=1 first-aid=3 willpower=2 favored=dodge
    add Cy charisma=5 dexterity=7 mind=5 spirit=8 strength=9 reality=1 max-wounds=2 possibilities=2 --npc
    weapon Ada,Bo,Cy Gun skill=fire-combat damage=13 ap=1
    set ada favored=dodge,fire home=core-earth perks=Negation,Bolster
    set bo home=aysle
    act
    session start
"""
MOVES = """
    roll {WHO|all} {dodge|find} {--up|--approved|--mishap 4|--secret|--total 9|} ; {possibility WHO|reroll WHO|card WHO action}
    draw WHO {hero|drama|action|adrenaline|second-chance} ; roll WHO dodge ; card WHO {hero|drama|action|adrenaline|second-chance}
    draw OTHER supporter ; roll WHO dodge 7 ; card OTHER supporter --on WHO
    draw WHO glory ; roll WHO dodge 20+20+20+5 ; card WHO glory
    attack WHO {OTHER|OTHER,cy} {--with gun|unarmed} {--approved|--damage 16|} ; {possibility WHO|card WHO coup} ; soak OTHER
    {defend WHO|weapon WHO Gun skill=melee damage=+3|weapon WHO gun --lose|xp WHO 2|breathe WHO}
    interact WHO OTHER {taunt|trick} --effect {stymied|vulnerable} ; turn OTHER
    damage WHO {9|15|20} {--bd 1|} ; {soak WHO|soak WHO --card hero|heal all|heal WHO --medic OTHER} ; possibility WHO
    damage WHO 32 ; defeat WHO {19|41|--injury spirit} ; {first-aid OTHER WHO|possibility WHO|set WHO wounds=0}
    cast WHO faith Ward {17|} --concentrate ; {drop WHO ward|damage WHO 10|cast WHO faith Light}
    disconnect WHO ; reconnect WHO
    combat start ; drama --{heroes|villains} {up|fatigued|inspiration|confused|stymied} --approved any ; turn all --pool
    combat start cy ; {critical-moment WHO|turn WHO --pool|trade WHO ? OTHER ?} ; {combat end|round|card WHO action}
    task start Bomb ; task step WHO dodge ; {task end|round|task step OTHER find}
    draw WHO {martyr|idea|second-wind|--cosm|} ; {card WHO wind|card WHO Omen|discard WHO martyr|discard WHO|discard WHO --draw}
    combat end ; draw WHO hero ; draw all drama ; trade WHO hero OTHER drama
    set WHO ko=yes ; first-aid OTHER WHO {19|}
    set WHO {hand=1|hand=27|pool=2|pool=0|shock+=5|dexterity-=1|dodge=0|possibilities=1|dead=no ko=no|npc=yes}
    {scene|act} --cosm {living-land|nile,orrorsh|tharkold --zone pure|cyberpapacy --dramatic|none} ; \
        roll WHO dodge {1|3|} --axiom tech=25 ; {reconnect WHO|possibility WHO}
    axioms aysle tech={9|26} ; scene --cosm orrorsh ; corruption WHO
    weapon WHO Gun skill=fire damage=13 ammo=7 tech=24 traits={stagger|fragile,dazing|trademark} ; \
        attack WHO OTHER --with gun {--burst short|--aim --into cy|--vital --cover 2} ; reload WHO gun
    armor WHO Mail {bonus=3 tech=22 fatigue=1|shield=1|--lose} ; attack {OTHER|OTHER,cy} WHO unarmed {--all-out|} ; \
        combat start ; drama --heroes {surge|fatigued} ; bolster ada
    roll WHO dodge --actions 2 ; attack WHO OTHER unarmed --actions 2 ; possibility WHO
    set cy possibilities=2 ; attack cy WHO unarmed 15 ; possibility cy ; {negate ada cy|draw WHO opponent-fails} ; \
        card WHO opponent-fails
    effect WHO {strength+2 --rounds 2|dodge-1 toughness+2 --name Hex|tests+1 --concentrate --by OTHER|hand-size+1 --act} ; \
        {round|effect WHO all --end|drop OTHER all}
    power WHO Bless skill=faith \
        {standard=spirit+1 good=spirit+2 lasts=2|--heals|spirit=12 standard=armor+1 lasts=concentration} ; \
        cast WHO {faith|} bless --on OTHER
    xp WHO 30 ; advance WHO {dodge|mind|Whirlwind --perk} ; perk WHO {Prodigy|Hide effect=armor+1 cosm=aysle|Hide --lose}
    task start Vault ; drama {--steps AB|--dilemma setback|--dilemma complication} ; task help OTHER {|find} ; \
        task step WHO dodge 19 {--steps 2|} ; task back ; round
    chase start WHO,OTHER {--speed 12,9|} ; chase step WHO {--steps 4 20+20+5|} ; {chase end|round|chase end}
    combat end ; set WHO hand=0 ; draw WHO inspire ; draw WHO master-plan ; draw WHO rally ; card WHO inspire --draws OTHER ; \
        card WHO {master-plan|rally}
    combat end ; \
        card WHO {romance --on OTHER|nemesis --on cy|transfer --to OTHER}
    combat end ; card WHO {leadership --to OTHER|attuned|reality-surge|maelstrom|romance --cash-in|martyr}
    combat start ; drama --villains fatigued ; critical-moment WHO ; card WHO {seize --keep|seize|flurry|idea --approve} ; round
    deck --card card=1 --card card=2 ; combat start ; drama {|2} ; \
        {companion cy WHO|set cy side=heroes|set cy max-shock=none size=large}
    {act|scene|option cards=table|option cards=engine|option power-failure=rulebook}
"""
PLAYBOOK = Playbook(SETUP.format(cards="table"), MOVES)
DEALT = Playbook(SETUP.format(cards="engine"), MOVES)


def all_sixty_are_somewhere(state):
    """Each card is held, discarded or unseen, and there are enough unseen for the face-down ones."""
    held = Counter()
    for who in state.characters.values():
        for place in ("hand", "pool"):
            assert who[place] == len(deck.held(who, place))
            held.update(deck.held(who, place))
    face_down = held.pop(FACE_DOWN, 0)
    assert held + Counter(deck.discards(state) + deck.unseen(state)) == Counter(deck.DECK)
    assert face_down == state.campaign["_face-down"] <= len(deck.unseen(state))


class TorgMachine(Machine):
    playbook = PLAYBOOK

    def always(self):
        super().always()
        self.no_card_is_lost_or_doubled()

    def no_card_is_lost_or_doubled(self):
        all_sixty_are_somewhere(self.gm.campaign.state)


class DealtTorgMachine(TorgMachine):
    playbook = DEALT
