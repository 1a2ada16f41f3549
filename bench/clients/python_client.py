"""Lists and calls a stdio server with Python's MCP SDK. Arguments: a JSON list of calls, then the server's command."""

import asyncio
import json
import sys

from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client


async def main(calls, command, *args):
    server = StdioServerParameters(command=command, args=list(args))
    async with stdio_client(server) as streams, ClientSession(*streams) as session:
        await session.initialize()
        listed = await session.list_tools()
        results = [await session.call_tool(call["name"], call["arguments"]) for call in json.loads(calls)]
    names = [tool.name for tool in listed.tools]
    texts = [result.content[0].text for result in results]
    print(json.dumps({"names": names, "texts": texts}))


asyncio.run(main(*sys.argv[1:]))
