"""Mentions, questions and answers."""

from typing import Annotated

from pydantic import BaseModel, Field

from greyling_proto.v1 import ner_pb2 as pb

from ....common.errors import InvalidInput
from ....common.peers import Peers
from ....common.rpc import joined
from ...access import Contributor, Public, Viewer
from ...accounts.members import Access, Role
from ...context import RequestId, Services
from ...paging import Position
from ...routing import router
from .fields import Id, Offset, TypeName, Words, person

api = router("questions")


class Stretch(BaseModel):
    """Offsets count Unicode code points in the sentence; the end is exclusive."""

    start: Offset
    end: Offset


class Span(Stretch):
    type: TypeName


class Rule(BaseModel):
    text: Words
    type: TypeName = Field("", description="Empty if the text is no mention.")


Spans = Annotated[list[Span], Field(max_length=200)]


class Tagging(BaseModel):
    partial: bool = Field(False, description="Vouch only for `mentions` and `removed`.")
    removed: list[Stretch] = Field([], max_length=200)
    everywhere: list[Rule] = Field([], max_length=50, description="For all matching mentions.")

    def verdict(self, mentions: list[Span]) -> pb.Verdict:
        shared = self.model_dump(include=set(Tagging.model_fields))
        return pb.Verdict(mentions=[pb.Span(**dict(span)) for span in mentions], **shared)


class NewAnswer(Tagging):
    mentions: Spans | None = Field(None, description="All the sentence's mentions.")
    skip: bool = False


class NewCorrection(Tagging):
    sentence: Offset = Field(description="Its position in the document, from 0.")
    mentions: Spans
    revision: Id = Field("", description="Of the text that you read, to be refused if it changed.")


@api.get("/documents/{document_id}/mentions")
def list_mentions(document_id: str, access: Public, services: Services) -> pb.Mentions:
    """All of them, with the entities they link to. Offsets are in the document's text."""
    request = pb.ReadMentionsRequest(document_id=document_id, opened=access.role > Role.PUBLIC)
    return joined(services.ner.ReadMentions(request), pb.Mentions)


@api.get("/documents/{document_id}/questions")
def list_document_questions(
    document_id: str, access: Contributor, services: Services
) -> pb.Questions:
    """Up to ten sentences that the tagger is unsure of. Ask again while `state` is `pending`."""
    return _questions(services, access, document_id)


@api.post("/documents/{document_id}/questions", status_code=202)
def renew_document_questions(
    document_id: str, access: Contributor, services: Services
) -> pb.Questions:
    """Has another sitting chosen."""
    return _questions(services, access, document_id, renew=True)


@api.get("/collections/{collection_id}/questions")
def list_collection_questions(
    collection_id: str, access: Contributor, services: Services
) -> pb.Questions:
    """The collection's queue: a sitting of at most 50 mentions, chosen anew after retraining."""
    return _questions(services, access)


@api.post("/collections/{collection_id}/questions", status_code=202)
def renew_collection_questions(
    collection_id: str, access: Contributor, services: Services
) -> pb.Questions:
    """Has another sitting chosen."""
    return _questions(services, access, renew=True)


@api.post("/questions/{question_id}/answers", status_code=201)
def answer_question(
    question_id: str,
    body: NewAnswer,
    access: Contributor,
    services: Services,
    request_id: RequestId,
) -> pb.Answer:
    """To accept the suggestion, send the question's `mentions` back as they are."""
    if body.skip == (body.mentions is not None):
        raise InvalidInput("Send either `mentions`, which may be an empty list, or `skip`.")
    request = pb.AnswerQuestionRequest(
        question_id=question_id,
        person=person(access),
        request_id=request_id,
        verdict=None if body.mentions is None else body.verdict(body.mentions),
    )
    return services.ner.AnswerQuestion(request)


@api.post("/documents/{document_id}/answers", status_code=201)
def correct_sentence(
    document_id: str,
    body: NewCorrection,
    access: Contributor,
    services: Services,
    request_id: RequestId,
) -> pb.Answer:
    """Corrects any sentence, asked about or not."""
    request = pb.CorrectSentenceRequest(
        document_id=document_id,
        sentence=body.sentence,
        revision=body.revision,
        person=person(access),
        request_id=request_id,
        verdict=body.verdict(body.mentions),
    )
    return services.ner.CorrectSentence(request)


@api.post("/answers/{answer_id}/undo", status_code=204)
def undo_answer(answer_id: str, access: Contributor, services: Services) -> None:
    """Takes back your answer, with whatever it applied everywhere. An owner can undo anyone's."""
    anyones = access.role is Role.OWNER
    services.ner.UndoAnswer(
        pb.UndoAnswerRequest(answer_id=answer_id, person=person(access), anyones=anyones)
    )


@api.get("/collections/{collection_id}/answers")
def list_answers(
    collection_id: str, _: Viewer, services: Services, page: Position = 0
) -> pb.Answers:
    """Those that stand, newest first."""
    return services.ner.ListAnswers(pb.PageRequest(collection_id=collection_id, page=page))


def _questions(
    services: Peers, access: Access, document_id: str = "", *, renew: bool = False
) -> pb.Questions:
    request = pb.ListQuestionsRequest(
        collection_id=access.collection_id,
        document_id=document_id,
        user_id=access.user_id,
        renew=renew,
    )
    return services.ner.ListQuestions(request)
