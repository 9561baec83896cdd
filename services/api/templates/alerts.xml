<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>{{ url_for(".feed", watch=chosen, _external=True) }}</id>
  <title>{{ chosen or "Alerts" }} · eventmill</title>
  <updated>{{ updated }}</updated>
  <author><name>eventmill</name></author>
  <link rel="self" href="{{ url_for('.feed', watch=chosen, _external=True) }}"/>
  <link href="{{ url_for('.alerts', watch=chosen, _external=True) }}"/>
  {% for alert in entries %}
  <entry>
    <id>urn:eventmill:alert:{{ alert.id }}</id>
    <title type="text">{{ REASONS[alert.reason] }}: {{ alert.text or alert.summary }}</title>
    <updated>{{ alert.created }}</updated>
    <category term="{{ alert.watch }}"/>
    <link href="{{ request.url_root }}{{ 'events/' ~ alert.event_id if alert.event_id else 'stories/' ~ alert.story_id }}"/>
    {% if alert.url %}<link rel="related" href="{{ alert.url }}"/>
    {% endif %}
    <summary type="text">{{ alert.summary }}</summary>
  </entry>
  {% endfor %}
</feed>
